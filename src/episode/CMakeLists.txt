pkg_check_modules(INIH REQUIRED IMPORTED_TARGET GLOBAL inih)
add_library(mb_episode STATIC camera_keys.c episode.c episode_file.c film_keys.c settings.c values.c)
target_link_libraries(mb_episode PUBLIC mb_base mb_picture PRIVATE mb_text_file PkgConfig::INIH)
