# A project of its own, built against the installed library. docs/embedding/c.md has the commands.
cmake_minimum_required(VERSION 3.20)
project(play LANGUAGES C)

find_package(supertris 0.2 REQUIRED)

add_executable(play play.c)
target_link_libraries(play PRIVATE supertris::c)

enable_testing()
add_test(NAME game COMMAND play ultra 5-3)
