# The tests of the pinned hashes and the folders that they need, for `make check-arm64`.
enable_testing()
pkg_check_modules(CMOCKA REQUIRED IMPORTED_TARGET GLOBAL cmocka)
include(src/derby/wasm/wasm.cmake)
foreach(folder IN ITEMS base text physics recording machines derby/board derby/kernel
                        derby/series)
  add_subdirectory(src/${folder})
endforeach()

# Emulation is slow, so ctest runs only the cases that match the filter.
function(add_pinned_test path filter)
  marbles_add_test(${path} ${ARGN} PkgConfig::GLIB)
  cmake_path(GET path FILENAME name)
  target_sources(${name} PRIVATE tests/tools/filter.c)
  set_tests_properties(${name} PROPERTIES ENVIRONMENT TEST_FILTER=${filter}
                                          FAIL_REGULAR_EXPRESSION " 0 test\\(s\\) run")
endfunction()

add_pinned_test(tests/physics/test_repeatable *islands* mb_machines)
add_pinned_test(tests/machines/test_same_bytes *small* mb_machines)
add_pinned_test(tests/derby/test_race *pinned* mb_derby_series)
