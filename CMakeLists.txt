cmake_minimum_required(VERSION 3.20...3.31)

# The version is written once, in the Python package. Reading it needs no Python.
set(version_file ${CMAKE_CURRENT_SOURCE_DIR}/python/supertris/_base/version.py)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${version_file})
file(STRINGS ${version_file} version_line REGEX "^__version__ = ")
string(REGEX MATCH "[0-9]+(\\.[0-9]+)+" version "${version_line}")
project(supertris VERSION ${version} LANGUAGES CXX)

string(COMPARE EQUAL "${CMAKE_SOURCE_DIR}" "${PROJECT_SOURCE_DIR}" is_top_level)

option(SUPERTRIS_BUILD_PYTHON "Build the Python module" OFF)
option(SUPERTRIS_BUILD_TESTS "Build the C++ tests" OFF)
option(SUPERTRIS_BUILD_TRAINING "Build the programs that make data for train/" OFF)
option(SUPERTRIS_INSTALL "Install the C++ and C libraries" ${is_top_level})
option(SUPERTRIS_SANITIZE "Build with AddressSanitizer and UBSan" OFF)
option(SUPERTRIS_UNITY_BUILD "Compile many files as one, which makes a first build quicker" OFF)
option(SUPERTRIS_WERROR "Treat warnings as errors" OFF)

if(is_top_level AND NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release)
endif()

# The warnings and sanitizers of our own targets, which users' targets do not inherit.
function(supertris_configure target)
  target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR}/cpp/src)
  # There are no C++ modules, and scanning for them needs a tool that Clang often comes without.
  set_target_properties(${target} PROPERTIES CXX_EXTENSIONS OFF CXX_SCAN_FOR_MODULES OFF)
  if(MSVC)
    target_compile_options(${target} PRIVATE /W3 /utf-8 /constexpr:steps10000000)
    # Without the last, locking a mutex crashes in a process that has loaded an older C++ runtime.
    target_compile_definitions(${target} PRIVATE _CRT_SECURE_NO_WARNINGS NOMINMAX
                                                 _DISABLE_CONSTEXPR_MUTEX_CONSTRUCTOR)
  else()
    target_compile_options(${target} PRIVATE -Wall -Wextra -Wpedantic -Wshadow -Wno-psabi
                                             $<$<BOOL:${SUPERTRIS_WERROR}>:-Werror>)
  endif()
  if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION MATCHES "^12")
    target_compile_options(${target} PRIVATE -Wno-restrict) # It misfires on "text" + std::string.
  endif()
  if(MINGW)
    # No DLL of the compiler's need be shipped, and Python would not look for one on the PATH.
    target_link_options(${target} PRIVATE -static)
    # GCC spills AVX vectors with aligned moves to a stack that it has not aligned (GCC bug 54412).
    if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
      target_compile_options(${target} PRIVATE -Wa,-muse-unaligned-vector-move)
    endif()
  endif()
  if(SUPERTRIS_SANITIZE)
    target_compile_definitions(${target} PRIVATE SUPERTRIS_SANITIZED _GLIBCXX_ASSERTIONS)
    target_compile_options(${target} PRIVATE -O1 -fsanitize=address,undefined
                                             -fno-sanitize-recover=all)
    target_link_options(${target} PUBLIC -fsanitize=address,undefined)
  endif()
endfunction()

find_package(Threads REQUIRED)
include(cmake/embed.cmake)
include(cmake/unity.cmake)
supertris_embed(search/network.bin Network network_source)
supertris_embed(solve/flat_clues.bin FlatClues flat_guide_source)
supertris_embed(solve/sudoku_clues.bin SudokuClues sudoku_guide_source)

file(GLOB_RECURSE core_sources CONFIGURE_DEPENDS cpp/src/*.cpp)
add_library(supertris_core STATIC ${core_sources} ${network_source} ${flat_guide_source}
                                  ${sudoku_guide_source})
add_library(supertris::core ALIAS supertris_core)
supertris_configure(supertris_core)
supertris_unite(supertris_core)
target_compile_features(supertris_core PUBLIC cxx_std_20)
target_include_directories(supertris_core
                           PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/cpp/include>)
target_link_libraries(supertris_core PRIVATE Threads::Threads)
set_target_properties(supertris_core PROPERTIES POSITION_INDEPENDENT_CODE ON
                                                CXX_VISIBILITY_PRESET hidden)

# The C library is compiled only if it is installed, or if something links it.
get_property(has_shared_libraries GLOBAL PROPERTY TARGET_SUPPORTS_SHARED_LIBS)
if(has_shared_libraries AND NOT EMSCRIPTEN)
  add_subdirectory(cpp/bindings/c)
  set_target_properties(supertris_c PROPERTIES EXCLUDE_FROM_ALL $<NOT:$<BOOL:${SUPERTRIS_INSTALL}>>)
endif()

if(SUPERTRIS_INSTALL)
  include(cmake/install.cmake)
endif()

if(SUPERTRIS_BUILD_PYTHON)
  if(NOT CMAKE_CROSSCOMPILING)
    set(interpreter Interpreter)
  endif()
  find_package(Python 3.10 REQUIRED COMPONENTS ${interpreter} Development.Module)
  find_package(pybind11 3.0 CONFIG REQUIRED)
  file(GLOB python_sources CONFIGURE_DEPENDS cpp/bindings/python/*.cpp)
  pybind11_add_module(native NO_EXTRAS ${python_sources})
  supertris_configure(native)
  supertris_unite(native)
  target_link_libraries(native PRIVATE supertris::core)
  install(TARGETS native LIBRARY DESTINATION supertris/_backend COMPONENT python)
endif()

if(SUPERTRIS_BUILD_TRAINING)
  foreach(program self_play sample_proofs)
    add_executable(${program} train/${program}.cpp)
    supertris_configure(${program})
    target_link_libraries(${program} PRIVATE supertris::core)
  endforeach()
  # train/fit.py loads it from beside self_play. It runs only where it was built.
  add_library(gradient MODULE train/gradient.cpp)
  supertris_configure(gradient)
  target_link_libraries(gradient PRIVATE supertris::core)
  target_compile_options(gradient PRIVATE -march=native -ffp-contract=fast)
  set_target_properties(gradient PROPERTIES PREFIX "" SUFFIX .so)
  add_dependencies(self_play gradient)
endif()

if(SUPERTRIS_BUILD_TESTS)
  enable_testing()
  add_subdirectory(tests/cpp)
  if(TARGET supertris_c)
    add_subdirectory(tests/c)
  endif()
endif()
