pkg_check_modules(SNDFILE REQUIRED IMPORTED_TARGET GLOBAL sndfile)
pkg_check_modules(EBUR128 REQUIRED IMPORTED_TARGET GLOBAL libebur128)
add_library(mb_sound STATIC band.c body.c master.c motors.c rolling.c room.c sound.c strikes.c
                            synth.c voice.c)
marbles_add_isa_sources(mb_sound SOURCES ring.c)
# Wide vectors cross only inlined calls.
target_compile_options(mb_sound PRIVATE -Wno-psabi)
target_link_libraries(mb_sound
  PUBLIC mb_base mb_recording
  PRIVATE OpenMP::OpenMP_C PkgConfig::SNDFILE PkgConfig::EBUR128)
