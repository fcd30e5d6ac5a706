marbles_add_test(test_bad_options mb_api)
marbles_add_test(test_library mb_api)

add_executable(pour ${PROJECT_SOURCE_DIR}/examples/pour.c)
target_link_libraries(pour PRIVATE mb_api)
add_test(NAME example_pour COMMAND pour)
# 400 marbles take up about 0.35 m of a box a metre square.
set_tests_properties(example_pour PROPERTIES
  PASS_REGULAR_EXPRESSION "^400 marbles are in the box, the highest at 0\\.[34][0-9] m\n$")

foreach(standard IN ITEMS c99 c++11)
  string(REGEX REPLACE "[0-9]" "" language ${standard})
  add_test(NAME header_is_plain_${standard}
           COMMAND ${CMAKE_C_COMPILER} -x ${language} -std=${standard} -pedantic-errors
                   -fsyntax-only -include ${PROJECT_SOURCE_DIR}/include/marbles/marbles.h /dev/null)
endforeach()
