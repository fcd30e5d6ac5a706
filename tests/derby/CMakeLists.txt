marbles_add_test(test_modules mb_derby_kernel PkgConfig::GLIB)
marbles_add_test(test_race mb_derby_series PkgConfig::GLIB)
marbles_add_test(test_names mb_derby_draw)
marbles_add_test(test_contest mb_derby_draw mb_derby_series)
marbles_add_test(test_draw mb_derby_draw)
marbles_add_test(test_race_commands PkgConfig::CJSON PkgConfig::ZSTD PkgConfig::GLIB m)
target_compile_definitions(test_race_commands PRIVATE MARBLES_FOLDER="$<TARGET_FILE_DIR:marbles>")
add_dependencies(test_race_commands marbles)

add_executable(transcript_native transcript.c)
target_link_libraries(transcript_native PRIVATE mb_derby_receipt)
marbles_add_wasm_module(transcript transcript.c)
add_test(NAME test_same_bits_in_wasm
         COMMAND node ${CMAKE_CURRENT_SOURCE_DIR}/same_bits.mjs $<TARGET_FILE:transcript_native>
                 transcript.wasm)
