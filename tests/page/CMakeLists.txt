foreach(name watching names draw books stats)
  add_test(NAME test_page_${name}
           COMMAND node ${CMAKE_CURRENT_SOURCE_DIR}/test_${name}.mjs $<TARGET_FILE:marbles>)
endforeach()
