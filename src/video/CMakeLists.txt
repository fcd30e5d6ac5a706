pkg_check_modules(PANGOCAIRO REQUIRED IMPORTED_TARGET pangocairo)
add_library(mb_video STATIC audio.c caption.c ffmpeg.c join.c note.c video.c)
target_link_libraries(mb_video PUBLIC mb_base PkgConfig::GLIB PRIVATE PkgConfig::PANGOCAIRO)
marbles_add_isa_sources(mb_video SOURCES yuv.c)
