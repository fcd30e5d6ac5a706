pkg_check_modules(VIPS REQUIRED IMPORTED_TARGET GLOBAL vips>=8.14 zlib)
add_library(mb_picture STATIC
  color_space.c kmeans.c libvips.c palette.c photo.c picture.c png.c preview.c quantize.c resample.c
  shrink.c sunset.c)
target_link_libraries(mb_picture PUBLIC mb_base PkgConfig::GLIB PRIVATE mb_text_file PkgConfig::VIPS)
