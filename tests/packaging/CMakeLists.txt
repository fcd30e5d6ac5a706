# A program that uses a sanitized library must be linked with the sanitizers.
get_directory_property(flags LINK_OPTIONS)
add_test(NAME test_install
         COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/test_install.sh ${PROJECT_SOURCE_DIR}
                 ${PROJECT_BINARY_DIR} "${CMAKE_C_COMPILER} ${flags}")
