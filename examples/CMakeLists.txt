# A project of its own, which uses the installed library.
cmake_minimum_required(VERSION 3.13)
project(marbles_examples C)
find_package(marbles 0.1 REQUIRED)

add_executable(film film.c)
target_link_libraries(film PRIVATE marbles::marbles)

add_executable(pour pour.c)
target_link_libraries(pour PRIVATE marbles::marbles-solver)
