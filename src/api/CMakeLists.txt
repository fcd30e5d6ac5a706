# libmarbles.a holds the solver's objects too, so that a program needs no other archive.
add_library(mb_api STATIC marbles.c options.c spacing.c)
foreach(part IN ITEMS mb_base mb_physics mb_physics_baseline mb_physics_avx2 mb_physics_avx512)
  target_sources(mb_api PRIVATE $<$<TARGET_EXISTS:${part}>:$<TARGET_OBJECTS:${part}>>)
endforeach()
set_target_properties(mb_api PROPERTIES OUTPUT_NAME marbles
                                        ARCHIVE_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_include_directories(mb_api PUBLIC ${PROJECT_SOURCE_DIR}/include)
target_link_libraries(mb_api PRIVATE OpenMP::OpenMP_C m)
