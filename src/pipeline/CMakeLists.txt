pkg_check_modules(CJSON REQUIRED IMPORTED_TARGET GLOBAL libcjson)
file(GLOB sources CONFIGURE_DEPENDS *.c)
add_library(mb_pipeline STATIC ${sources})
target_compile_definitions(mb_pipeline PRIVATE MARBLES_VERSION="${PROJECT_VERSION}")
target_link_libraries(mb_pipeline
  PUBLIC mb_episode mb_machines mb_recording mb_render PkgConfig::CJSON PkgConfig::GLIB
  PRIVATE mb_export mb_picture mb_sound mb_video)
