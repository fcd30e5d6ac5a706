pkg_check_modules(SDL2 REQUIRED IMPORTED_TARGET sdl2)
pkg_check_modules(PANGOCAIRO REQUIRED IMPORTED_TARGET pangocairo)
add_library(mb_preview STATIC controls.c easel.c governor.c orbit.c panel.c player.c preview.c
                              reel.c speaker.c take.c viewer.c)
target_link_libraries(mb_preview
  PUBLIC mb_pipeline
  PRIVATE mb_video PkgConfig::PANGOCAIRO PkgConfig::SDL2)
