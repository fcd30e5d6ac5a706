marbles_add_test(test_vulkan_choice mb_render PkgConfig::GLIB)
marbles_add_test(test_vulkan_batches mb_render)
marbles_add_test(test_vulkan_frames mb_render PkgConfig::GLIB)
marbles_add_test(test_vulkan_commands PkgConfig::CJSON PkgConfig::GLIB m)
marbles_add_test(test_vulkan_films mb_render PkgConfig::CJSON PkgConfig::GLIB)
add_test(NAME test_vulkan_final COMMAND test_vulkan_frames vulkan final)
add_test(NAME test_vulkan_rayquery_frames COMMAND test_vulkan_frames vulkan-rayquery)
add_test(NAME test_vulkan_rayquery_final COMMAND test_vulkan_frames vulkan-rayquery final)
add_test(NAME test_vulkan_rayquery_films COMMAND test_vulkan_films vulkan-rayquery)

find_library(VULKAN_LOADER NAMES libvulkan.so.1 REQUIRED)
add_library(mock_loader MODULE mock_loader.c)
set_target_properties(mock_loader PROPERTIES OUTPUT_NAME vulkan SUFFIX .so.1
                                             LIBRARY_OUTPUT_DIRECTORY mock)
target_compile_definitions(mock_loader PRIVATE REAL_LOADER="${VULKAN_LOADER}")
foreach(test test_vulkan_commands test_vulkan_films)
  target_compile_definitions(${test} PRIVATE MARBLES_FOLDER="$<TARGET_FILE_DIR:marbles>"
                                             MOCK_FOLDER="$<TARGET_FILE_DIR:mock_loader>")
  add_dependencies(${test} marbles mock_loader)
endforeach()

# Runs the tests that follow on the software driver under PREFIX, in subgroups of LANES, with the
# validation layers.
function(run_on_lavapipe prefix lanes)
  set(checks VK_VALIDATION_FEATURE_ENABLE_SYNCHRONIZATION_VALIDATION_EXT
             VALIDATION_CHECK_ENABLE_SYNCHRONIZATION_VALIDATION_QUEUE_SUBMIT)
  list(JOIN checks : checks)
  math(EXPR bits "32 * ${lanes}")
  set(environment
      VK_ICD_FILENAMES=${prefix}/share/vulkan/icd.d/lvp_icd.${CMAKE_SYSTEM_PROCESSOR}.json
      VK_INSTANCE_LAYERS=VK_LAYER_KHRONOS_validation VK_LAYER_ENABLES=${checks}
      LP_NATIVE_VECTOR_WIDTH=${bits} GALLIVM_PERF=nopt
      MESA_SHADER_CACHE_DIR=${CMAKE_CURRENT_BINARY_DIR}
      XDG_RUNTIME_DIR=${CMAKE_CURRENT_BINARY_DIR} # or Mesa makes one, and crashes if two tests race
      LSAN_OPTIONS=print_suppressions=0:suppressions=${CMAKE_CURRENT_SOURCE_DIR}/driver_leaks.txt)
  set_tests_properties(${ARGN} PROPERTIES ENVIRONMENT "${environment}" SKIP_RETURN_CODE 77
                       FAIL_REGULAR_EXPRESSION "Validation (Error|Warning|Performance)")
endfunction()

set(newer_mesa ${PROJECT_SOURCE_DIR}/build-lavapipe) # `make setup` fetches it if it can
if(NOT EXISTS ${newer_mesa})
  set(newer_mesa /usr)
endif()
# Four lanes split each block of pixels between two subgroups.
run_on_lavapipe(/usr 4 test_vulkan_frames test_vulkan_final test_vulkan_films test_vulkan_commands)
run_on_lavapipe(${newer_mesa} 8 test_vulkan_rayquery_frames test_vulkan_rayquery_final
                test_vulkan_rayquery_films)
# These then find draft's shaders compiled.
set_tests_properties(test_vulkan_films PROPERTIES DEPENDS test_vulkan_frames)
set_tests_properties(test_vulkan_rayquery_films PROPERTIES DEPENDS test_vulkan_rayquery_frames)
