pkg_check_modules(CJSON REQUIRED IMPORTED_TARGET GLOBAL libcjson)
add_library(mb_pipeline STATIC bake.c bench.c export.c files.c film.c frame_loop.c inputs.c report.c
                               sort.c soundtrack.c staging.c)
target_link_libraries(mb_pipeline
  PUBLIC mb_episode mb_machines mb_recording mb_render PkgConfig::CJSON PkgConfig::GLIB
  PRIVATE mb_export mb_picture mb_sound mb_video)
