"""Refusing sizes that cannot fit.

Systems promise memory that they do not have, and kill the process that uses it, so a failed
allocation is no guard.
"""

from __future__ import annotations

import os
import sys

from supertris._base.checks import integer_between
from supertris._base.limits import MAX_ENGINE_HASH_MB

_OWN_CGROUPS = "/proc/self/cgroup"
_CGROUP_ROOT = "/sys/fs/cgroup"
# Anything that runs Python has this much, and asking would cost small jobs more than they take.
_SURELY_FITS = 1 << 25


def require_memory(name: str, size_in_bytes: int) -> None:
    """Raises `ValueError` if `name` needs more than the machine, or our cgroup, has in all."""
    if size_in_bytes <= _SURELY_FITS:
        return
    import psutil

    limit = min(psutil.virtual_memory().total, *_cgroup_limits(), sys.maxsize)
    if size_in_bytes > limit:
        raise ValueError(
            f"{name} needs {_megabytes(size_in_bytes)} of memory, "
            f"but this machine allows {_megabytes(limit)}"
        )


def as_table_mb(hash_mb: object) -> int:
    """The size of the engine's table, or the solver's."""
    megabytes = integer_between("hash_mb", hash_mb, 1, MAX_ENGINE_HASH_MB)
    require_memory("hash_mb", megabytes << 20)
    return megabytes


def _megabytes(size_in_bytes: int) -> str:
    return f"{size_in_bytes >> 20:,} MB" if size_in_bytes < 1 << 80 else "a huge amount"


def _cgroup_limits() -> list[int]:
    """The limits of our cgroup and of those above it, under either version of Linux's cgroups."""
    limits = []
    for line in _text_of(_OWN_CGROUPS).splitlines():
        controllers, _, group = line.partition(":")[2].partition(":")
        if not controllers:
            root, file = _CGROUP_ROOT, "memory.max"
        elif "memory" in controllers.split(","):
            root, file = f"{_CGROUP_ROOT}/memory", "memory.limit_in_bytes"
        else:
            continue
        steps = group.rstrip("/").split("/")
        for depth in range(len(steps), 0, -1):
            limit = _text_of(f"{root}{'/'.join(steps[:depth])}/{file}").strip()
            if limit.isdecimal():  # No limit is written `max`.
                limits.append(int(limit))
    return limits


def _text_of(path: str) -> str:
    try:
        with open(path, "rb") as file:  # noqa: PTH123 - pathlib is slow to import.
            return os.fsdecode(file.read())
    except OSError:
        return ""
