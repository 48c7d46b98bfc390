# The shared library behind supertris/supertris.h. It holds its own copy of the core.
file(GLOB c_sources CONFIGURE_DEPENDS *.cpp)
add_library(supertris_c SHARED ${c_sources})
add_library(supertris::c ALIAS supertris_c)
supertris_configure(supertris_c)
supertris_unite(supertris_c)
target_include_directories(supertris_c PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/cpp/include>)
target_link_libraries(supertris_c PRIVATE supertris::core)
set_source_files_properties(version.cpp PROPERTIES COMPILE_DEFINITIONS
                                                   SUPERTRIS_VERSION="${PROJECT_VERSION}")

# Nothing is ever taken out of the binary interface, so the SOVERSION never changes.
set_target_properties(
  supertris_c
  PROPERTIES OUTPUT_NAME supertris
             EXPORT_NAME c
             VERSION ${PROJECT_VERSION}
             SOVERSION 0
             DEFINE_SYMBOL SUPERTRIS_BUILDING_SHARED
             CXX_VISIBILITY_PRESET hidden)

# Hidden visibility leaves the standard library's templates exported, so the linker is told too.
if(MINGW)
  set_target_properties(supertris_c PROPERTIES PREFIX "") # It is supertris.dll, as with MSVC.
elseif(APPLE)
  set(exports "LINKER:-exported_symbol,_supertris_*")
  include(CheckLinkerFlag)
  check_linker_flag(CXX ${exports} SUPERTRIS_CAN_LIST_EXPORTS)
  if(SUPERTRIS_CAN_LIST_EXPORTS) # Apple's linker can, and Zig's cannot.
    target_link_options(supertris_c PRIVATE ${exports})
  endif()
elseif(NOT WIN32)
  set(exports ${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
  target_link_options(supertris_c PRIVATE "LINKER:--version-script=${exports}")
  set_target_properties(supertris_c PROPERTIES LINK_DEPENDS ${exports})
endif()
