if(NOT MARBLES_SANITIZE)
  return()
endif()

# The parsers again, with the coverage that guides libFuzzer. All else comes from the libraries.
set(src ${PROJECT_SOURCE_DIR}/src)
file(GLOB parsers CONFIGURE_DEPENDS ${src}/episode/*.c ${src}/recording/*.c ${src}/derby/names/*.c
     ${src}/derby/receipt/*.c ${src}/text/*.c)
add_library(guided_parsers STATIC ${parsers} ${src}/picture/palette.c
            ${src}/derby/board/outline.c ${src}/derby/board/parse.c ${src}/derby/board/words.c
            ${src}/derby/draw/names_file.c)
target_compile_options(guided_parsers PRIVATE -fsanitize=fuzzer-no-link,float-cast-overflow)
target_link_libraries(guided_parsers PUBLIC PkgConfig::GLIB PkgConfig::INIH PkgConfig::ZSTD
                                            OpenMP::OpenMP_C)
set_target_properties(guided_parsers PROPERTIES EXPORT_COMPILE_COMMANDS OFF)

add_custom_target(fuzzers)
function(marbles_add_fuzzer name)
  add_executable(fuzz_${name} fuzz_${name}.c)
  target_link_options(fuzz_${name} PRIVATE -fsanitize=fuzzer -Wl,--as-needed)
  target_link_libraries(fuzz_${name} PRIVATE -Wl,--whole-archive guided_parsers
                        -Wl,--no-whole-archive mb_derby_draw ${ARGN})
  add_dependencies(fuzzers fuzz_${name})
  add_test(NAME fuzz_${name} COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/fuzz.sh
                                     ${CMAKE_CURRENT_BINARY_DIR} 0 ${name})
  set_tests_properties(fuzz_${name} PROPERTIES FAIL_REGULAR_EXPRESSION "accepted: 0")
endfunction()

marbles_add_fuzzer(episode mb_machines)
foreach(name link module names palette receipt recording)
  marbles_add_fuzzer(${name})
endforeach()
