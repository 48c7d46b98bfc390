"""Builds and runs the C++, C and Go examples against an installed library, as their users would."""

from __future__ import annotations

import os
import shlex
import shutil
from pathlib import Path

from shell import IS_WINDOWS, ROOT, fail, output, remove, run, say
from toolchain import test_cmake_project

_EXAMPLES = ROOT / "examples"


def test_installed_library(build: Path, work: Path) -> None:
    """`build` is a CMake build of the libraries."""
    prefix = work / "installed"
    remove(prefix)
    output("cmake", "--install", build, "--prefix", prefix)
    os.environ["PATH"] += f"{os.pathsep}{prefix / 'bin'}"  # Where Windows finds the DLL.
    for language in ("cpp", "c"):
        test_cmake_project(_EXAMPLES / language, work / language, f"-DCMAKE_PREFIX_PATH={prefix}")

    if IS_WINDOWS or not shutil.which("pkg-config"):
        say("Skipped the C and Go examples with pkg-config: they need it, on Linux or macOS")
        return
    (pkgconfig,) = prefix.rglob("pkgconfig")
    os.environ["PKG_CONFIG_PATH"] = str(pkgconfig)
    loader = dict.fromkeys(("LD_LIBRARY_PATH", "DYLD_LIBRARY_PATH"), str(pkgconfig.parent))
    flags = shlex.split(output("pkg-config", "--cflags", "--libs", "supertris"))
    run("cc", _EXAMPLES / "c/play.c", *flags, "-o", work / "play")
    _expect_count(output(work / "play", "classic", "5-3", **loader))

    if not shutil.which("go"):
        say("Skipped the Go example: go is missing")
        return
    if output("gofmt", "-l", _EXAMPLES / "go"):
        fail("run gofmt -w examples/go")
    run("go", "vet", cwd=_EXAMPLES / "go")
    run("go", "build", "-buildvcs=false", "-o", work / "analyse", cwd=_EXAMPLES / "go")
    _expect_count(output(work / "analyse", "-time", "100ms", "5-3", **loader))


def _expect_count(printed: str) -> None:
    if "perft 4: 5901" not in printed:
        fail(f"the example printed:\n{printed}")
