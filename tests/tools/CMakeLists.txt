add_test(NAME test_check_layers
         COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/test_check_layers.sh ${PROJECT_SOURCE_DIR})

# For warnings and clang-tidy; cmake/pinned.cmake uses it.
add_library(test_filter OBJECT filter.c)
