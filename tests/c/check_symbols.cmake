# Checks that symbols.txt lists just what the header declares, and that the library exports just
# the listed functions.
cmake_minimum_required(VERSION 3.20)

function(expect_all_in names others complaint)
  set(missing ${${names}})
  list(REMOVE_ITEM missing ${${others}})
  if(missing)
    list(JOIN missing "\n  " missing)
    message(SEND_ERROR "${complaint}:\n  ${missing}")
  endif()
endfunction()

file(STRINGS ${CMAKE_CURRENT_LIST_DIR}/symbols.txt listed REGEX "^[^#]")

file(READ ${CMAKE_CURRENT_LIST_DIR}/../../cpp/include/supertris/supertris.h header)
string(REGEX REPLACE "/\\*([^*]|\\*+[^*/])*\\*+/|#[^\n]*" "" header "${header}")
string(REGEX REPLACE "[ \r\n]+" " " header "${header}")
string(REGEX MATCHALL "(SUPERTRIS_API|typedef) [^;]+|SUPERTRIS_[A-Z_]+( = -?[0-9]+)?" declared
             "${header}")
list(TRANSFORM declared REPLACE "^SUPERTRIS_API " "")
expect_all_in(listed declared "These are promised, but the header has lost or changed them")
expect_all_in(declared listed "Add these to tests/c/symbols.txt")

# Each tool's line for an export ends with its name.
if(msvc_linker)
  set(command ${msvc_linker} /dump /exports)
  set(export_line "\n +[0-9]+ +[0-9A-F]+ [0-9A-F]+ [^ \r\n]+")
elseif(library MATCHES "\\.dll$")
  set(command ${objdump} -p)
  set(export_line "\n\t\\[ *[0-9]+\\] [^\r\n]+")
elseif(library MATCHES "\\.dylib$")
  set(command ${nm} -gU)
  set(export_line "[^\n]+")
else()
  set(command ${nm} -D --defined-only)
  set(export_line "[^\n]+")
endif()
execute_process(COMMAND ${command} ${library} OUTPUT_VARIABLE output COMMAND_ERROR_IS_FATAL ANY)
string(REGEX MATCHALL "${export_line}" exported "${output}")
list(FILTER exported EXCLUDE REGEX "Export RVA$") # objdump also lists them by address.
list(TRANSFORM exported REPLACE "^.* _?" "")

list(FILTER listed EXCLUDE REGEX "^typedef")
string(REGEX MATCHALL "supertris_[a-z_]+\\(" functions "${listed}")
list(TRANSFORM functions REPLACE "\\($" "")
expect_all_in(functions exported "The library does not export these")
expect_all_in(exported functions "The library must not export these")
