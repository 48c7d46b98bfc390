add_executable(supertris_tests main.cpp batch_test.cpp board_test.cpp duel_test.cpp perft_test.cpp
                               platform_test.cpp playouts_test.cpp search_test.cpp)
supertris_configure(supertris_tests)
target_link_libraries(supertris_tests PRIVATE supertris::core)
add_test(NAME supertris_tests COMMAND supertris_tests)
