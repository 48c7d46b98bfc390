# Someone else's project, with supertris as a subdirectory. Configuring it fails if anything leaks.
cmake_minimum_required(VERSION 3.20)
project(parent LANGUAGES CXX)

function(expect what found wanted)
  if(NOT "${found}" STREQUAL "${wanted}")
    message(FATAL_ERROR "${what} should be '${wanted}', not '${found}'")
  endif()
endfunction()

get_filename_component(root ../../.. ABSOLUTE)
set(settings CMAKE_BUILD_TYPE CMAKE_CXX_FLAGS CMAKE_CXX_STANDARD CMAKE_POSITION_INDEPENDENT_CODE)
foreach(name IN LISTS settings)
  set(before_${name} "${${name}}")
endforeach()
set(CMAKE_DISABLE_FIND_PACKAGE_Python ON)
set(CMAKE_DISABLE_FIND_PACKAGE_pybind11 ON)

add_subdirectory(${root} supertris)

foreach(name IN LISTS settings)
  expect(${name} "${${name}}" "${before_${name}}")
endforeach()
foreach(name COMPILE_OPTIONS COMPILE_DEFINITIONS LINK_OPTIONS)
  get_property(inherited TARGET supertris::core PROPERTY INTERFACE_${name})
  expect("The inherited ${name}" "${inherited}" "")
endforeach()
get_property(includes TARGET supertris::core PROPERTY INTERFACE_INCLUDE_DIRECTORIES)
expect("The include path" "${includes}" "$<BUILD_INTERFACE:${root}/cpp/include>")
if(SUPERTRIS_INSTALL)
  message(FATAL_ERROR "Installing the parent would install supertris too")
endif()

# Each public header compiles by itself, under stricter warnings than the library's own.
file(GLOB headers CONFIGURE_DEPENDS RELATIVE ${root}/cpp/include ${root}/cpp/include/supertris/*)
add_executable(analyse ${root}/examples/cpp/analyse.cpp)
foreach(header IN LISTS headers)
  file(CONFIGURE OUTPUT alone/${header}.cpp CONTENT "#include <${header}>\n")
  target_sources(analyse PRIVATE ${PROJECT_BINARY_DIR}/alone/${header}.cpp)
endforeach()
target_link_libraries(analyse PRIVATE supertris::core)
if(NOT MSVC)
  target_compile_options(analyse PRIVATE -Wall -Wextra -Wpedantic -Wshadow -Wconversion
                                         -Wsign-conversion -Wold-style-cast -Werror)
endif()

enable_testing()
add_test(NAME analyse COMMAND analyse ultra 5-3)
