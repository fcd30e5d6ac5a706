pkg_check_modules(ZSTD REQUIRED IMPORTED_TARGET GLOBAL libzstd)
add_library(mb_recording STATIC bytes.c cast.c container.c fit.c hits.c recorder.c recording.c
                                sampling.c track.c)
target_link_libraries(mb_recording PUBLIC mb_base PRIVATE OpenMP::OpenMP_C PkgConfig::ZSTD)
