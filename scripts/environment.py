"""The scripts' virtual environment, .venv, with the working tree built and installed in it.

The scripts start on any Python, with no packages. PYTHON chooses the interpreter of a new .venv.
"""

from __future__ import annotations

import hashlib
import os
import re
import sys
from pathlib import Path
from typing import Literal

from progress import run_with_progress
from shell import IS_WINDOWS, ROOT, fail, output, remove, run, say, succeeds
from toolchain import TOOLCHAIN_ADVICE, can_build_for, set_up_cmake


def python_of(venv: Path) -> Path:
    return venv / ("Scripts/python.exe" if IS_WINDOWS else "bin/python")


VENV = ROOT / ".venv"
PYTHON = python_of(VENV)
# Compiling every module of every package to bytecode takes longer than the rest of an install.
PIP_INSTALL = ("-m", "pip", "install", "--disable-pip-version-check", "--no-compile")
_SOURCES = ("pyproject.toml", "CMakeLists.txt", "cmake/**/*", "cpp/**/*", "python/**/*")


def use_venv() -> None:
    """Makes .venv if it is missing or broken, and puts its programs first on the PATH."""
    if not succeeds(PYTHON, "-c", "import pip"):
        _create_venv(os.environ.get("PYTHON") or sys.executable)
    os.environ["PATH"] = os.pathsep.join([str(PYTHON.parent), *os.get_exec_path()])
    # pip leaves the bytecode to the first import. With this set, every import would compile anew.
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    set_up_cmake()


def has_toolchain() -> bool:
    return can_build_for(PYTHON)


def need_toolchain() -> None:
    if not has_toolchain():
        fail(TOOLCHAIN_ADVICE)


def pip_install(*packages: str) -> None:
    run(PYTHON, *PIP_INSTALL, "--quiet", *packages)


def install_build_tools() -> None:
    """Tools that stay in .venv, with a build folder that stays too, make a rebuild incremental."""
    pip_install("pip>=23.1", "cmake", "ninja", *requirements("requires"))


def install_project(backend: Literal["native", "python"], *extras: str) -> None:
    """Does nothing if these very sources are installed already, with these extras."""
    stamps = VENV / "installed" / f"{backend}-{_source_checksum()}"
    wanted = [stamps / name for name in ("supertris", *extras)]
    if all(stamp.exists() for stamp in wanted):
        return

    say(f"Building supertris and installing it in {VENV}")
    if not stamps.exists():
        remove(stamps.parent)
    install_build_tools()
    build_folder = ROOT / "build" / "{wheel_tag}"
    setting = f"-Cbuild-dir={build_folder}" if backend == "native" else "-Cwheel.cmake=false"
    project = f".[{','.join(extras)}]" if extras else "."
    run_with_progress(
        [str(PYTHON), *PIP_INSTALL, "--verbose", "--no-build-isolation", setting, project],
        SUPERTRIS_REQUIRE_NATIVE="1",
    )
    stamps.mkdir(parents=True, exist_ok=True)
    for stamp in wanted:
        stamp.touch()


def python_module_options() -> list[str]:
    """What CMake needs to build the native module for .venv, without pip."""
    return ["-DSUPERTRIS_BUILD_PYTHON=ON", f"-DPython_EXECUTABLE={PYTHON}", pybind11_option()]


def pybind11_option() -> str:
    folder = output(PYTHON, "-c", "import pybind11; print(pybind11.get_cmake_dir())")
    return f"-Dpybind11_DIR={folder}"


def project_settings() -> str:
    """The text of pyproject.toml. Python 3.10 has no reader for TOML."""
    return (ROOT / "pyproject.toml").read_text(encoding="utf-8")


def requirements(key: str) -> list[str]:
    """A list in pyproject.toml, such as `dependencies` or an extra."""
    listed = re.findall(rf"^{key} = \[(.*?)\]$", project_settings(), re.MULTILINE | re.DOTALL)[0]
    return re.findall(r'"(.*?)"', listed)


def _create_venv(base: str) -> None:
    if not succeeds(base, "-c", "import sys; sys.exit(sys.version_info < (3, 10))"):
        fail(f"'{base}' is not Python 3.10 or later. Install one, or name it in PYTHON.")
    say(f"Creating {VENV}")
    create = (base, "-m", "venv", "--clear", VENV)
    # The base's own pip, if it has one, is quicker than ensurepip, which Debian packages apart.
    add_pip = (base, "-m", "pip", "--python", PYTHON, "install", "--no-compile", "pip")
    if not ((succeeds(*create, "--without-pip") and succeeds(*add_pip)) or succeeds(*create)):
        fail(f"'{base} -m venv {VENV}' failed. On Debian and Ubuntu: sudo apt install python3-venv")


def _source_checksum() -> str:
    checksum = hashlib.sha256()
    for path in sorted(path for pattern in _SOURCES for path in ROOT.glob(pattern)):
        if path.is_file() and path.suffix != ".pyc":
            checksum.update(bytes(path.relative_to(ROOT)) + b"\0" + path.read_bytes())
    return checksum.hexdigest()[:16]
