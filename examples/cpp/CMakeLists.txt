# A project of its own, built against the installed library. docs/embedding/cpp.md has the commands.
cmake_minimum_required(VERSION 3.20)
project(analyse LANGUAGES CXX)

find_package(supertris 0.1 REQUIRED)

add_executable(analyse analyse.cpp)
target_link_libraries(analyse PRIVATE supertris::core)

enable_testing()
add_test(NAME opening COMMAND analyse classic 5-3)
add_test(NAME finished COMMAND analyse sudoku=1 1-1 1-5 5-1 1-4)
add_test(NAME illegal COMMAND analyse fractal 5-3 1-1)
set_tests_properties(opening PROPERTIES PASS_REGULAR_EXPRESSION
                                        "perft 4: 5901.*3-9 scores .* for o.*engine plays 3-")
set_tests_properties(finished PROPERTIES PASS_REGULAR_EXPRESSION "outcome: x sudoku")
set_tests_properties(illegal PROPERTIES PASS_REGULAR_EXPRESSION "error: 1-1 is illegal")
