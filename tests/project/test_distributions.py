"""The sdist holds all that a build needs, and a wheel nothing but the package."""

import subprocess
import sys
import tarfile
from importlib import metadata
from pathlib import Path

import pytest

import supertris as st
from support import IS_NATIVE, REPOSITORY, native_only

NATIVE_SUFFIXES = (".so", ".pyd")


def sources(*folders):
    found = (path for folder in folders for path in (REPOSITORY / folder).rglob("*"))
    return {
        path.relative_to(REPOSITORY).as_posix()
        for path in found
        if path.is_file() and path.suffix not in (".pyc", *NATIVE_SUFFIXES)
    }


def test_the_installed_wheel_holds_the_package_alone():
    if Path(st.__file__).is_relative_to(REPOSITORY / "python"):
        pytest.skip("supertris runs from its sources, and not from a wheel")
    package, commands = set(), []
    for file in metadata.files("supertris"):
        if file.parts[0] == "..":
            commands.append(file.stem)
        # pip adds bytecode, and a repaired wheel may carry the C++ runtime in supertris.libs.
        elif file.suffix != ".pyc" and not file.parts[0].endswith((".dist-info", ".libs")):
            package.add(f"python/{file}")
    modules = {name for name in package if "/native." in name and name.endswith(NATIVE_SUFFIXES)}
    assert package - modules == sources("python")
    assert modules or not IS_NATIVE
    assert commands == ["supertris"]
    assert metadata.version("supertris") == st.__version__


@native_only  # Once is enough.
def test_the_sdist_holds_the_sources_and_nothing_built(tmp_path):
    pytest.importorskip("scikit_build_core")
    build = "import sys, scikit_build_core.build as build; build.build_sdist(sys.argv[1])"
    subprocess.run([sys.executable, "-c", build, tmp_path], cwd=REPOSITORY, check=True)
    with tarfile.open(tmp_path / f"supertris-{st.__version__}.tar.gz") as archive:
        names = {name.partition("/")[2] for name in archive.getnames()}
    needed = sources("cmake", "cpp", "python", "tests/cpp", "tests/data")
    assert (needed | {"CMakeLists.txt", "LICENSE", "README.md", "pyproject.toml"}) - names == set()
    built = (".a", ".o", ".pyc", *NATIVE_SUFFIXES)
    assert [
        name for name in names if name.endswith(built) or name.startswith((".venv/", "build/"))
    ] == []
