add_library(mb_video STATIC video.c)
target_link_libraries(mb_video PUBLIC mb_base PRIVATE PkgConfig::GLIB)
