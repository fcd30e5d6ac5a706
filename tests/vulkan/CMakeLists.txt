marbles_add_test(test_vulkan_choice mb_render PkgConfig::GLIB)

marbles_add_test(test_vulkan_commands PkgConfig::CJSON PkgConfig::GLIB m)
target_compile_definitions(test_vulkan_commands PRIVATE MARBLES_FOLDER="$<TARGET_FILE_DIR:marbles>")
add_dependencies(test_vulkan_commands marbles)

marbles_add_test(test_vulkan_frames mb_render PkgConfig::GLIB)
add_test(NAME test_vulkan_rayquery_frames COMMAND test_vulkan_frames vulkan-rayquery)
# The driver takes most of a minute to compile final's shaders, so these need `ctest -C slow`.
add_test(NAME test_vulkan_final COMMAND test_vulkan_frames vulkan final CONFIGURATIONS slow)
add_test(NAME test_vulkan_rayquery_final COMMAND test_vulkan_frames vulkan-rayquery final
         CONFIGURATIONS slow)

# Runs the tests that follow on the software driver under PREFIX, with the validation layers.
function(run_on_lavapipe prefix)
  set(checks VK_VALIDATION_FEATURE_ENABLE_SYNCHRONIZATION_VALIDATION_EXT
             VALIDATION_CHECK_ENABLE_SYNCHRONIZATION_VALIDATION_QUEUE_SUBMIT)
  list(JOIN checks : checks)
  set(environment
      VK_ICD_FILENAMES=${prefix}/share/vulkan/icd.d/lvp_icd.${CMAKE_SYSTEM_PROCESSOR}.json
      VK_INSTANCE_LAYERS=VK_LAYER_KHRONOS_validation VK_LAYER_ENABLES=${checks}
      GALLIVM_PERF=nopt MESA_SHADER_CACHE_DIR=${CMAKE_CURRENT_BINARY_DIR}
      LSAN_OPTIONS=print_suppressions=0:suppressions=${CMAKE_CURRENT_SOURCE_DIR}/driver_leaks.txt)
  set_tests_properties(${ARGN} PROPERTIES ENVIRONMENT "${environment}" SKIP_RETURN_CODE 77
                       FAIL_REGULAR_EXPRESSION "Validation (Error|Warning|Performance)")
endfunction()

run_on_lavapipe(/usr test_vulkan_frames test_vulkan_final test_vulkan_commands)
# It then finds draft's shaders compiled.
set_tests_properties(test_vulkan_commands PROPERTIES DEPENDS test_vulkan_frames)
set(newer_mesa ${PROJECT_SOURCE_DIR}/build-lavapipe) # `make setup` fetches it if it can
if(NOT EXISTS ${newer_mesa})
  set(newer_mesa /usr)
endif()
run_on_lavapipe(${newer_mesa} test_vulkan_rayquery_frames test_vulkan_rayquery_final)
