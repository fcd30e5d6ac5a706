marbles_add_test(test_bad_options libmarbles-solver m)
marbles_add_test(test_library libmarbles-solver m)
marbles_add_test(test_episode_calls libmarbles PkgConfig::GLIB)

# For warnings and clang-tidy. tests/packaging runs them.
add_library(examples OBJECT ${PROJECT_SOURCE_DIR}/examples/film.c
                            ${PROJECT_SOURCE_DIR}/examples/pour.c)
target_link_libraries(examples PRIVATE libmarbles)

foreach(standard IN ITEMS c99 c++11)
  string(REGEX REPLACE "[0-9]" "" language ${standard})
  add_test(NAME header_is_plain_${standard}
           COMMAND ${CMAKE_C_COMPILER} -x ${language} -std=${standard} -pedantic-errors
                   -fsyntax-only -include ${PROJECT_SOURCE_DIR}/include/marbles/episode.h /dev/null)
endforeach()
