foreach(test geometry rules bake show)
  marbles_add_test(test_art_${test} mb_derby_art_bake)
endforeach()
marbles_add_test(test_art_paint mb_derby_paint PkgConfig::SNDFILE)

marbles_add_test(test_art_commands PkgConfig::CJSON PkgConfig::GLIB m)
target_compile_definitions(test_art_commands PRIVATE MARBLES_FOLDER="$<TARGET_FILE_DIR:marbles>"
                           BAKE_FILE="${PROJECT_SOURCE_DIR}/src/derby/art/baked.txt")
add_dependencies(test_art_commands marbles)
