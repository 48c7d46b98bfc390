# Shared set-up for the scripts beside this file: a virtual environment in .venv, with the working
# tree built and installed in it. Source it from bash; PYTHON chooses the interpreter of a new .venv.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
venv=$root/.venv
python=$venv/bin/python

say() { printf '%s\n' "$*" >&2; }
fail() {
  say "error: $*"
  exit 1
}

toolchain_advice="the native module needs a C++20 compiler and Python's headers. Install them with
  sudo apt install g++ python3-dev         (Debian, Ubuntu)
  sudo dnf install gcc-c++ python3-devel   (Fedora)
  xcode-select --install                   (macOS)"

# The Python module, the C++ tests and the portability checks compile many of the same files.
if command -v ccache >/dev/null; then
  export CMAKE_CXX_COMPILER_LAUNCHER=ccache CCACHE_BASEDIR=$root CCACHE_NOHASHDIR=1
  export CXX=${CXX:-c++} # Or pip would call the compiler by another name, and share nothing.
fi

# Makes .venv if it is missing or broken, and puts its programs first on the PATH.
use_venv() {
  if ! "$python" -c 'import pip' 2>/dev/null; then
    local base=${PYTHON:-python3}
    "$base" -c 'import sys; sys.exit(sys.version_info < (3, 10))' 2>/dev/null ||
      fail "'$base' is not Python 3.10 or later. Install one, or name it with PYTHON=/path/to/python."
    say "Creating $venv"
    # Debian packages ensurepip apart from Python. The system's own pip can stand in for it.
    "$base" -m venv --clear "$venv" >/dev/null 2>&1 ||
      { "$base" -m venv --clear --without-pip "$venv" &&
        "$base" -m pip --python "$python" install --quiet pip; } >/dev/null 2>&1 ||
      fail "'$base -m venv $venv' failed. On Debian and Ubuntu: sudo apt install python3-venv"
  fi
  export PATH=$venv/bin:$PATH
}

has_toolchain() {
  local headers
  headers=$("$python" -c 'import sysconfig; print(sysconfig.get_path("include"))')
  # Unquoted, because CXX may hold a launcher or flags.
  printf '#include <Python.h>\n#include <bit>\nint one = std::popcount(1u);\n' |
    ${CXX:-c++} -std=c++20 -fsyntax-only -I"$headers" -x c++ - 2>/dev/null
}

source_checksum() (
  cd "$root"
  find pyproject.toml CMakeLists.txt cmake cpp python -type f ! -name '*.pyc' -exec cksum {} + |
    LC_ALL=C sort | cksum | tr -c '0-9\n' -
)

# Build tools that stay in .venv, with a build directory that stays too, make a rebuild incremental.
install_build_tools() {
  sed -n 's/^requires = \[\(.*\)\]$/\1/p' "$root/pyproject.toml" | tr , ' ' |
    xargs "$python" -m pip install --quiet --disable-pip-version-check 'pip>=23.1' cmake ninja >&2
}

# install_project native|python [EXTRA...]: does nothing if these very sources are installed already.
install_project() {
  local backend=$1 stamps stamp extras is_current=true
  shift
  stamps=$venv/installed/$backend-$(source_checksum)
  for stamp in supertris "$@"; do
    [[ -e $stamps/$stamp ]] || is_current=false
  done
  if $is_current; then return; fi

  say "Building supertris and installing it in $venv"
  [[ -d $stamps ]] || rm -rf "$venv/installed"
  install_build_tools
  local settings=(-Cbuild-dir="$root/build/{wheel_tag}")
  [[ $backend == native ]] || settings=(-Cwheel.cmake=false)
  extras=$(IFS=, && echo "$*")
  (cd "$root" && SUPERTRIS_REQUIRE_NATIVE=1 "$python" -m pip install --quiet \
    --disable-pip-version-check --no-build-isolation "${settings[@]}" ".${extras:+[$extras]}" >&2)
  mkdir -p "$stamps"
  for stamp in supertris "$@"; do touch "$stamps/$stamp"; done
}

# test_cmake_project SOURCE DIRECTORY [CMAKE OPTION...]: builds it there, and runs its tests.
test_cmake_project() {
  local source=$1 directory=$2
  shift 2
  cmake -S "$source" -B "$directory" -G Ninja --log-level=WARNING "$@"
  cmake --build "$directory"
  ctest --test-dir "$directory" --output-on-failure --no-tests=error
}

# test_cpp DIRECTORY [CMAKE OPTION...]: the same for the C++ library and its tests.
test_cpp() { test_cmake_project "$root" "$@" -DSUPERTRIS_BUILD_TESTS=ON; }
