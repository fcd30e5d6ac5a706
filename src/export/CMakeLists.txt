add_library(mb_export STATIC animation.c camera.c csv.c glb.c gltf.c lights.c marbles.c materials.c mesh.c parts.c
                             scene.c)
target_link_libraries(mb_export PUBLIC mb_recording mb_render PkgConfig::GLIB
                                PRIVATE mb_picture PkgConfig::CJSON PkgConfig::VIPS)
