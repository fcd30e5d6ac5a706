set(scripts ${CMAKE_CURRENT_SOURCE_DIR})
set(where ${PROJECT_SOURCE_DIR} $<TARGET_FILE:marbles> ${CMAKE_CURRENT_BINARY_DIR}/files)

add_test(NAME docs_keys COMMAND ${scripts}/test_keys.sh ${where})
add_test(NAME docs_files COMMAND ${scripts}/make_files.sh ${where})
set_tests_properties(docs_files PROPERTIES FIXTURES_SETUP docs)

file(GLOB pages CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/README.md ${PROJECT_SOURCE_DIR}/docs/*.md)
foreach(page IN LISTS pages ITEMS ${scripts}/stale.md)
  cmake_path(GET page STEM name)
  add_test(NAME docs_${name} COMMAND ${scripts}/test_page.sh ${where} ${page})
  set_tests_properties(docs_${name} PROPERTIES FIXTURES_REQUIRED docs)
endforeach()
set_tests_properties(docs_stale PROPERTIES
  PASS_REGULAR_EXPRESSION "no such file: gone.md.*no such heading: #gone.*failed: marbles bake cat --gone")
