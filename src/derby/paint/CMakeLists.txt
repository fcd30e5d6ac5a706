pkg_check_modules(PANGOCAIRO REQUIRED IMPORTED_TARGET GLOBAL pangocairo)
add_library(mb_derby_paint STATIC broadcast.c captions.c painter.c race_sound.c race_video.c
                                  standings.c)
target_link_libraries(mb_derby_paint PUBLIC mb_derby_art_bake PkgConfig::PANGOCAIRO
                                     PRIVATE mb_pipeline mb_sound mb_video)
