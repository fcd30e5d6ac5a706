add_library(mb_render STATIC bvh.c camera.c canvas.c charts.c effort.c footprint.c light_cache.c
                             lighting.c looks.c primitive.c redraw.c render.c scene.c sight.c stir.c
                             swatches.c tile_lists.c)
# Nothing here feeds back into a bake, and the kernel keeps clear of infinities.
set(fast_maths -ffp-contract=fast -ffinite-math-only -fno-signed-zeros -fno-trapping-math)
marbles_add_isa_sources(mb_render SOURCES cpu/jobs.c OPTIONS ${fast_maths})
set_source_files_properties(bvh.c footprint.c primitive.c stir.c
                            PROPERTIES COMPILE_OPTIONS -ffinite-math-only)
set_source_files_properties(swatches.c PROPERTIES COMPILE_OPTIONS -Wno-psabi)
target_link_libraries(mb_render PUBLIC mb_base mb_recording PRIVATE OpenMP::OpenMP_C)
add_subdirectory(vulkan)
