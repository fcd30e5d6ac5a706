pkg_check_modules(VIPS REQUIRED IMPORTED_TARGET GLOBAL vips>=8.14)
add_library(mb_picture STATIC libvips.c photo.c picture.c png.c quantize.c resample.c sunset.c)
target_link_libraries(mb_picture PUBLIC mb_base PRIVATE PkgConfig::VIPS)
