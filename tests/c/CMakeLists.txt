# These programs see the core only through the shared library, as users' programs do.
enable_language(C)

file(GLOB test_sources CONFIGURE_DEPENDS *.cpp)
add_executable(supertris_c_tests ${test_sources} ../cpp/main.cpp)
target_compile_features(supertris_c_tests PRIVATE cxx_std_20)
target_compile_definitions(supertris_c_tests PRIVATE SUPERTRIS_VERSION="${PROJECT_VERSION}")
target_link_libraries(supertris_c_tests PRIVATE Threads::Threads)

add_executable(supertris_c_example ${PROJECT_SOURCE_DIR}/examples/c/play.c)
set_target_properties(supertris_c_example PROPERTIES C_STANDARD 99 C_EXTENSIONS OFF)

foreach(program supertris_c_tests supertris_c_example)
  supertris_configure(${program})
  target_link_libraries(${program} PRIVATE supertris::c)
  # Windows looks for a DLL beside the program.
  set_target_properties(${program} PROPERTIES RUNTIME_OUTPUT_DIRECTORY
                                              $<TARGET_FILE_DIR:supertris_c>)
endforeach()

add_test(NAME c_tests COMMAND supertris_c_tests)
add_test(NAME c_example COMMAND supertris_c_example fractal=1+sudoku=7 5-3)
add_test(NAME c_example_output COMMAND supertris_c_example classic 5-3)
add_test(NAME c_example_error COMMAND supertris_c_example classic 5-3 1-1)
set_tests_properties(c_example_output PROPERTIES PASS_REGULAR_EXPRESSION
                                                 "perft 4: 5901.*moves: 3-.*moves earlier: [xoa] ")
set_tests_properties(c_example_error PROPERTIES PASS_REGULAR_EXPRESSION "error: 1-1 is illegal")

add_test(NAME c_symbols
         COMMAND ${CMAKE_COMMAND} -Dlibrary=$<TARGET_FILE:supertris_c> -Dnm=${CMAKE_NM}
                 -Dobjdump=${CMAKE_OBJDUMP} -Dmsvc_linker=$<$<BOOL:${MSVC}>:${CMAKE_LINKER}>
                 -P ${CMAKE_CURRENT_SOURCE_DIR}/check_symbols.cmake)
