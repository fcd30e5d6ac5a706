add_library(mb_derby_series STATIC audit.c series.c soak.c speed.c)
target_link_libraries(mb_derby_series PUBLIC mb_derby_kernel PRIVATE OpenMP::OpenMP_C)
