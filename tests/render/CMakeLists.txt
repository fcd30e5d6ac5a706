foreach(name shapes bvh scattering light camera reuse looks final picture live)
  marbles_add_test(test_render_${name} mb_render PkgConfig::GLIB)
  target_compile_options(test_render_${name} PRIVATE -Wno-psabi)
endforeach()
target_link_libraries(test_render_picture PRIVATE mb_machines)

add_executable(measure_final measure_final.c)
target_link_libraries(measure_final PRIVATE mb_render PkgConfig::GLIB)
