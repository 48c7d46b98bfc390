# Turns the network's weights into a source file, so that the library needs no data at run time.
set(network_file ${PROJECT_SOURCE_DIR}/cpp/src/search/network.bin)
set(network_source ${PROJECT_BINARY_DIR}/network_file.cpp)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${network_file})
file(READ ${network_file} network_hex HEX)
string(REGEX REPLACE "(................................)" "\\1\n" network_hex "${network_hex}")
string(REGEX REPLACE "([0-9a-f][0-9a-f])" "0x\\1," network_bytes "${network_hex}")
configure_file(${PROJECT_SOURCE_DIR}/cpp/src/search/network_file.cpp.in ${network_source} @ONLY)
