find_library(CSV_LIBRARY csv REQUIRED)
add_library(mb_derby_draw STATIC draw.c names_file.c run_contest.c secrets.c)
target_link_libraries(mb_derby_draw
  PUBLIC mb_derby_receipt PkgConfig::GLIB
  PRIVATE ${CSV_LIBRARY} OpenMP::OpenMP_C)
