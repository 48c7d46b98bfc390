"""Finding the C++ compiler, and building with CMake."""

from __future__ import annotations

import os
import shlex
import shutil
from pathlib import Path

from shell import IS_WINDOWS, ROOT, output, run, succeeds

TOOLCHAIN_ADVICE = """\
the native module needs a C++20 compiler and Python's headers. Install them with
  sudo apt install g++ python3-dev         (Debian, Ubuntu)
  sudo dnf install gcc-c++ python3-devel   (Fedora)
  xcode-select --install                   (macOS)
On Windows, install Visual Studio's Build Tools with "Desktop development with C++",
or put MinGW-w64's g++ on the PATH."""


def can_build_for(python: Path) -> bool:
    """Whether there is a C++20 compiler, and this interpreter has its headers."""
    if _has_visual_studio():
        return True
    headers = output(python, "-c", "import sysconfig; print(sysconfig.get_path('include'))")
    # CXX may hold a launcher or flags, or be a path with spaces.
    setting = os.environ.get("CXX") or "c++"
    compiler = [setting] if shutil.which(setting) else shlex.split(setting)
    source = "#include <pyconfig.h>\n#include <bit>\nint one = std::popcount(1u);\n"
    flags = ["-std=c++20", "-fsyntax-only", f"-I{headers}", "-x", "c++", "-"]
    return succeeds(*compiler, *flags, stdin=source)


def set_up_cmake() -> None:
    """Through the environment, which reaches the CMake that pip starts too."""
    # Ninja finds Visual Studio's compiler only in a developer prompt. CMake's default always does.
    if os.environ.get("CXX") or not _has_visual_studio():
        os.environ["CMAKE_GENERATOR"] = "Ninja"
    # The Python module, the C++ tests and the portability checks compile many of the same files.
    if shutil.which("ccache") and not IS_WINDOWS:
        os.environ.update(
            CMAKE_CXX_COMPILER_LAUNCHER="ccache", CCACHE_BASEDIR=str(ROOT), CCACHE_NOHASHDIR="1"
        )
        os.environ.setdefault("CXX", "c++")  # Or pip would use another name, and share nothing.


def configure(source: Path, build: Path, *options: str) -> None:
    run("cmake", "-S", source, "-B", build, "--log-level=WARNING", *options)


def build_cmake_project(source: Path, build: Path, *options: str) -> None:
    configure(source, build, *options)
    run("cmake", "--build", build, "--config", "Release")  # Only Visual Studio reads the last.


def test_cmake_project(source: Path, build: Path, *options: str) -> None:
    build_cmake_project(source, build, *options)
    run("ctest", "--test-dir", build, "-C", "Release", "--output-on-failure", "--no-tests=error")


def test_cpp(build: Path, *options: str) -> None:
    """Builds the C++ library and its tests, and runs them."""
    test_cmake_project(ROOT, build, *options, "-DSUPERTRIS_BUILD_TESTS=ON")


def _has_visual_studio() -> bool:
    installer = Path(os.environ.get("PROGRAMFILES(X86)", ""), "Microsoft Visual Studio/Installer")
    vswhere = installer / "vswhere.exe"
    if not (IS_WINDOWS and vswhere.exists()):
        return False
    compilers = [f"Microsoft.VisualStudio.Component.VC.Tools.{cpu}" for cpu in ("x86.x64", "ARM64")]
    wanted = ["-products", "*", "-requiresAny", "-requires", *compilers]
    return bool(output(vswhere, *wanted, "-property", "instanceId"))
