find_program(GLSLC glslc REQUIRED)

# Compiles the kernel into passes_NAME.inc, a list of SPIR-V words, with the options that follow.
# Optimising is left to the driver: glslc's inlining keeps dead values alive round the sampling loop,
# and a card then spills registers.
function(compile_kernel name)
  set(output ${CMAKE_CURRENT_BINARY_DIR}/passes_${name}.inc)
  set(source ${PROJECT_SOURCE_DIR}/src/render/kernel/passes.comp)
  add_custom_command(OUTPUT ${output} DEPENDS ${source} DEPFILE ${output}.d
                     COMMAND ${GLSLC} -Werror -O0 -mfmt=num -MD -I ${PROJECT_SOURCE_DIR}/src ${ARGN}
                             ${source} -o ${output})
  target_sources(mb_vulkan PRIVATE ${output})
endfunction()

add_library(mb_vulkan OBJECT adapters.c batches.c branches.c choice.c dispatch.c gpu.c loader.c
                             memory.c opened.c program.c queue.c structures.c)
compile_kernel(rayless --target-env=vulkan1.1 -DRAYLESS)
compile_kernel(bvh --target-env=vulkan1.1)
compile_kernel(ray_query --target-env=vulkan1.2 -DRAY_QUERY)
target_include_directories(mb_vulkan PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(mb_vulkan PRIVATE PkgConfig::GLIB ${CMAKE_DL_LIBS})
target_link_libraries(mb_render PRIVATE mb_vulkan)
