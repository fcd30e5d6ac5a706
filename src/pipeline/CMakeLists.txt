pkg_check_modules(CJSON REQUIRED IMPORTED_TARGET GLOBAL libcjson)
add_library(mb_pipeline STATIC
  bake.c bench.c contact_sheet.c design.c export.c files.c film.c film_frames.c film_video.c frame_loop.c inputs.c mark.c parts.c plan.c
  production.c report.c sequence.c sort.c soundtrack.c staging.c stills.c titles.c)
target_compile_definitions(mb_pipeline PRIVATE MARBLES_VERSION="${PROJECT_VERSION}")
target_link_libraries(mb_pipeline
  PUBLIC mb_episode mb_machines mb_recording mb_render PkgConfig::CJSON PkgConfig::GLIB
  PRIVATE mb_export mb_picture mb_sound mb_video)
