find_library(CSV_LIBRARY csv REQUIRED)
find_library(UNISTRING_LIBRARY unistring REQUIRED)
add_library(mb_derby_draw STATIC draw.c names_file.c run_contest.c secrets.c)
target_link_libraries(mb_derby_draw
  PUBLIC mb_derby_receipt PkgConfig::GLIB
  PRIVATE ${CSV_LIBRARY} ${UNISTRING_LIBRARY} OpenMP::OpenMP_C)
