add_test(NAME test_dashes COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/test_dashes.sh ${PROJECT_SOURCE_DIR}
                                  $<TARGET_FILE:marbles>)
