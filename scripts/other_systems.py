"""The checks of scripts/portability that build for Windows and macOS on Linux."""

from __future__ import annotations

import os
import shutil
from pathlib import Path

from environment import PYTHON, pip_install, pybind11_option
from shell import ROOT, need, output, project_files, remove, run, say
from toolchain import build_cmake_project, test_cpp

_MINGW = "x86_64-w64-mingw32"
# Under Wine, Python does not start if its output is a file.
_WINE = ("bash", "-o", "pipefail", "-c", 'wine "$@" </dev/null 2>&1 | cat', "wine")
# On Windows, Dask waits for the clock to read the same several times over, and Wine's never does.
_NOT_UNDER_WINE = ("-k", "not (waits_for_workers or unreachable_scheduler)")
_PYTHON_VERSION = "3.11"
_OLDEST_MACOS = "11.0"


def check_windows(work: Path) -> None:
    """Cross-builds with MinGW. Under Wine, runs the C++ tests and the README's commands."""
    need(f"{_MINGW}-g++-posix", "sudo apt install g++-mingw-w64-x86-64-posix")
    need("wine", "sudo apt install wine wine64")
    base = _fetch_python("win-64", work / "python")
    remove(base / "lib")  # It holds only pip, and Windows cannot tell it from Python's own `Lib`.
    _set_up_wine(work / "wine")
    test_cpp(
        work / "build",
        "-DCMAKE_BUILD_TYPE=Release",
        "-DSUPERTRIS_WERROR=ON",
        "-DCMAKE_SYSTEM_NAME=Windows",
        f"-DCMAKE_C_COMPILER={_MINGW}-gcc-posix",
        f"-DCMAKE_CXX_COMPILER={_MINGW}-g++-posix",
        "-DCMAKE_CROSSCOMPILING_EMULATOR=wine",
        f"-DPython_LIBRARY={base}/libs/python{_PYTHON_VERSION.replace('.', '')}.lib",
        *_module_options(base / "include", ".pyd"),
    )

    # Windows has no compiler here, so the scripts install the pure-Python backend alone.
    clone = _copy_working_tree(work / "clone")
    script = (*_WINE, base / "python.exe")
    run(*script, "scripts/perft", "4", cwd=clone, SUPERTRIS_BACKEND="python")
    run(*script, "scripts/serve", "--help", cwd=clone)
    run(*script, "scripts/test", "tests/board/test_board.py", cwd=clone)

    say("== Native backend")
    _add_to_installed_package(work / "build/native.pyd", clone / ".venv/Lib/site-packages")
    pytest = (*_WINE, clone / ".venv/Scripts/python.exe", "-m", "pytest", "--quiet")
    run(*pytest, *_NOT_UNDER_WINE, cwd=clone, SUPERTRIS_BACKEND="native")


def check_macos(work: Path) -> None:
    """Compiles and links the libraries and the module with Zig's Clang. Nothing can run them."""
    pip_install("ziglang==0.15.2")
    zig = output(PYTHON, "-c", "import ziglang; print(ziglang.__path__[0])") + "/zig"
    work.mkdir(parents=True, exist_ok=True)
    for tool in ("ar", "ranlib"):  # CMake takes no arguments with these.
        (work / tool).write_text(f'#!/bin/sh\nexec "{zig}" {tool} "$@"\n')
        (work / tool).chmod(0o755)
    no_bundles = work / "no_bundles.cmake"  # Zig's linker crashes on -bundle.
    no_bundles.write_text("set(CMAKE_SHARED_MODULE_CREATE_CXX_FLAGS -dynamiclib)\n")
    # Zig forbids 512-bit vectors, even in a function that asks for them. Clang itself does not.
    allow_avx512 = "-Xclang -target-feature -Xclang +evex512"
    for cpu, platform, flags in (("x86_64", "osx-64", allow_avx512), ("aarch64", "osx-arm64", "")):
        base = _fetch_python(platform, work / f"python-{cpu}")
        target = f"--target={cpu}-macos.{_OLDEST_MACOS}"
        build_cmake_project(
            ROOT,
            work / cpu,
            "-DCMAKE_BUILD_TYPE=Release",
            f"-DCMAKE_CXX_FLAGS_RELEASE=-O0 -g0 -fno-sanitize=undefined {flags}",
            "-DSUPERTRIS_WERROR=ON",
            "-DCMAKE_SYSTEM_NAME=Darwin",
            f"-DCMAKE_CXX_COMPILER={zig};c++;{target}",
            f"-DCMAKE_PROJECT_INCLUDE={no_bundles}",
            f"-DCMAKE_AR={work / 'ar'}",
            f"-DCMAKE_RANLIB={work / 'ranlib'}",
            *_module_options(base / f"include/python{_PYTHON_VERSION}", ".so"),
        )


def _fetch_python(platform: str, folder: Path) -> Path:
    if not (folder / "include").exists():
        micromamba = need("micromamba", "it fetches a Python for the other system")
        create = (micromamba, "create", "--yes", "--quiet", "--prefix", str(folder))
        package = ("--platform", platform, "--channel", "conda-forge", f"python={_PYTHON_VERSION}")
        run(*create, *package)
    return folder


def _module_options(headers: Path, suffix: str) -> list[str]:
    """Builds the module as pip does, and says what CMake would ask the interpreter."""
    return [
        "-DSUPERTRIS_BUILD_PYTHON=ON",
        "-DSUPERTRIS_UNITY_BUILD=ON",
        pybind11_option(),
        "-DPYBIND11_USE_CROSSCOMPILING=ON",
        f"-DPython_INCLUDE_DIR={headers}",
        f"-DPYTHON_MODULE_EXTENSION={suffix}",
        "-DPYTHON_MODULE_DEBUG_POSTFIX=",
        "-DPYTHON_IS_DEBUG=OFF",
    ]


def _set_up_wine(prefix: Path) -> None:
    # Wine's C runtime lacks functions that NumPy calls. Python comes with Microsoft's.
    # Wine's XInput crashes when pygame unloads it, so it is turned off.
    overrides = "ucrtbase=n,b;xinput1_3,xinput1_4,xinput9_1_0="
    os.environ.update(WINEPREFIX=str(prefix), WINEDEBUG="-all", WINEDLLOVERRIDES=overrides)
    if not prefix.exists():
        run("wine", "winecfg", "-v", "win10")
    library = prefix / "drive_c/windows/system32/bcryptprimitives.dll"
    if not library.exists():
        source = ROOT / "tests/wine/process_prng.c"
        run(f"{_MINGW}-gcc-posix", "-shared", "-o", library, source, "-ladvapi32")


def _add_to_installed_package(module: Path, packages: Path) -> None:
    """Also lists it among the package's files, as pip would have."""
    name = f"supertris/_backend/{module.name}"
    shutil.copy(module, packages / name)
    (record,) = packages.glob("supertris-*.dist-info/RECORD")
    with record.open("a", encoding="utf-8") as listing:
        listing.write(f"{name},,\n")


def _copy_working_tree(folder: Path) -> Path:
    """A .venv serves one system, so Wine needs a tree of its own. It keeps that between runs."""
    for entry in folder.glob("*/"):
        if entry.is_dir() and entry.name != ".venv":
            remove(entry)
    for name in project_files():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(ROOT / name, folder / name)
    return folder
