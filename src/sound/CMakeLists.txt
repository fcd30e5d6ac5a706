pkg_check_modules(SNDFILE REQUIRED IMPORTED_TARGET GLOBAL sndfile)
pkg_check_modules(EBUR128 REQUIRED IMPORTED_TARGET GLOBAL libebur128)
add_library(mb_sound STATIC body.c master.c room.c sound.c synth.c voice.c)
target_link_libraries(mb_sound PUBLIC mb_base PRIVATE PkgConfig::SNDFILE PkgConfig::EBUR128)
