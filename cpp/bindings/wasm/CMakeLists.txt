# The WebAssembly modules of the npm package. scripts/wasm configures this with Emscripten.
cmake_minimum_required(VERSION 3.20...3.31)
project(supertris_wasm LANGUAGES CXX)

get_filename_component(root ${PROJECT_SOURCE_DIR}/../../.. ABSOLUTE)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF) # conda-forge leaves out the scanner.
add_compile_options(-msimd128 -fwasm-exceptions)
set(SUPERTRIS_UNITY_BUILD ON CACHE BOOL "")
add_subdirectory(${root} core)
# Only a side module needs it, and it makes every access to a table slower.
set_target_properties(supertris_core PROPERTIES POSITION_INDEPENDENT_CODE OFF)

# JavaScript calls the C interface, and the few functions of this folder.
file(GLOB sources CONFIGURE_DEPENDS *.cpp ../c/*.cpp)
list(FILTER sources EXCLUDE REGEX "/version.cpp$")
add_library(bindings OBJECT ${sources})
target_include_directories(bindings PRIVATE ${root}/cpp/src)
target_compile_options(bindings PRIVATE -Wall -Wextra -Wshadow -Os)
target_link_libraries(bindings PUBLIC supertris::core)

# A module exports the functions that its scripts in js/src name. The linker drops all other code,
# which is what keeps the kernels and the engine out of the rules.
function(add_module name)
  set(exports malloc free)
  foreach(script instance.ts ${ARGN})
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${root}/js/src/${script})
    file(READ ${root}/js/src/${script} text)
    string(REGEX MATCHALL "supertris_[a-z_]+" named "${text}")
    list(APPEND exports ${named})
  endforeach()
  list(REMOVE_DUPLICATES exports)
  list(JOIN exports ",_" exports)

  add_executable(${name})
  set_target_properties(${name} PROPERTIES SUFFIX .wasm)
  target_link_libraries(${name} PRIVATE bindings)
  # With none of Emscripten's JavaScript: js/src/instance.ts is all that a module needs.
  target_link_options(
    ${name} PRIVATE -fwasm-exceptions --no-entry -sSTANDALONE_WASM -sALLOW_MEMORY_GROWTH
    -sINITIAL_HEAP=1MB -sSTACK_SIZE=4MB -sEXPORTED_FUNCTIONS=_${exports})
endfunction()

add_module(rules board.ts handles.ts random-game.ts rules.ts)
add_module(counting counting.ts)
add_module(engine worker.ts)
