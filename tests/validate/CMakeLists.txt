# Too slow for ctest: `make validate` runs these.
add_library(validate_bed STATIC bed.c)
target_include_directories(validate_bed PUBLIC ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(validate_bed PUBLIC mb_physics PkgConfig::CMOCKA PRIVATE PkgConfig::GLIB)

add_custom_target(validations)
foreach(name IN ITEMS slope packing silo clogging)
  add_executable(validate_${name} validate_${name}.c)
  target_link_libraries(validate_${name} PRIVATE validate_bed)
  add_dependencies(validations validate_${name})
endforeach()
