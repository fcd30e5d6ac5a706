foreach(name shapes bvh light camera crowding draft looks)
  marbles_add_test(test_render_${name} mb_render PkgConfig::GLIB)
  target_compile_options(test_render_${name} PRIVATE -Wno-psabi)
endforeach()

find_program(GLSLC glslc REQUIRED)
add_test(NAME test_kernel_compiles_as_glsl
         COMMAND ${GLSLC} -Werror --target-env=vulkan1.2 -I ${PROJECT_SOURCE_DIR}/src
                 ${PROJECT_SOURCE_DIR}/src/render/kernel/passes.comp -o passes.spv)
