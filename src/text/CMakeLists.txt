add_library(mb_text_file STATIC text_file.c)
target_link_libraries(mb_text_file PUBLIC mb_base PRIVATE PkgConfig::GLIB)
