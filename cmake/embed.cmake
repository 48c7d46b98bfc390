# Turns the weights in cpp/src/<file> into a source that defines <class>::built_in_file, so that the
# library needs no data at run time. The class is declared in the header of the same name.
function(supertris_embed file class source_variable)
  set(path ${PROJECT_SOURCE_DIR}/cpp/src/${file})
  set(source ${PROJECT_BINARY_DIR}/embedded/${file}.cpp)
  string(REPLACE ".bin" ".hpp" header ${file})
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${path})
  file(READ ${path} hex HEX)
  string(REGEX REPLACE "(................................)" "\\1\n" hex "${hex}")
  string(REGEX REPLACE "([0-9a-f][0-9a-f])" "0x\\1," bytes "${hex}")
  configure_file(${PROJECT_SOURCE_DIR}/cmake/embedded_file.cpp.in ${source} @ONLY)
  set(${source_variable} ${source} PARENT_SCOPE)
endfunction()
