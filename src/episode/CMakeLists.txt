pkg_check_modules(INIH REQUIRED IMPORTED_TARGET GLOBAL inih)
add_library(mb_episode STATIC episode.c episode_file.c)
target_link_libraries(mb_episode PUBLIC mb_base PRIVATE PkgConfig::INIH PkgConfig::GLIB)
