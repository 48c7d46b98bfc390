"""Sizes are held to the machine's memory and to the cgroup's."""

import pytest

from supertris._base import memory
from supertris._base.memory import require_memory

MB = 1 << 20


@pytest.mark.parametrize("size", [1 << 55, 10**5000], ids=["petabytes", "unprintable"])
def test_more_than_the_machine_has_is_refused(size):
    with pytest.raises(ValueError, match=r"^a table needs .{,20} of memory, but this machine"):
        require_memory("a table", size)


@pytest.mark.parametrize(
    ("membership", "files"),
    [
        ("0::/", {"memory.max": 64 * MB}),
        ("0::/a/b", {"a/b/memory.max": "max", "a/memory.max": 64 * MB, "memory.max": 99 * MB}),
        ("5:cpu:/c\n4:memory:/a\n0::/", {"memory/a/memory.limit_in_bytes": 64 * MB}),
        ("4:memory:/outside/the/container", {"memory/memory.limit_in_bytes": 64 * MB}),
    ],
)
def test_the_tightest_cgroup_sets_the_limit(membership, files, tmp_path, monkeypatch):
    for name, text in {"own": membership, **files}.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(f"{text}\n")
    monkeypatch.setattr(memory, "_OWN_CGROUPS", str(tmp_path / "own"))
    monkeypatch.setattr(memory, "_CGROUP_ROOT", str(tmp_path))
    require_memory("a table", 64 * MB)
    with pytest.raises(ValueError, match="needs 65 MB of memory, but this machine allows 64 MB"):
        require_memory("a table", 65 * MB)
