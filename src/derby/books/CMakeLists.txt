pkg_check_modules(BOOKS REQUIRED IMPORTED_TARGET libzstd libcjson)
add_library(mb_derby_books STATIC book.c check.c write.c zstd_lines.c)
target_link_libraries(mb_derby_books
  PUBLIC mb_derby_receipt
  PRIVATE mb_derby_series mb_pipeline PkgConfig::BOOKS PkgConfig::GLIB)
