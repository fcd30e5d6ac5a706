marbles_add_test(test_samples mb_episode mb_machines mb_derby_draw PkgConfig::CJSON)
target_compile_definitions(test_samples PRIVATE MARBLES_FOLDER="$<TARGET_FILE_DIR:marbles>"
                                                SAMPLES="${CMAKE_CURRENT_SOURCE_DIR}")
add_dependencies(test_samples marbles)
