add_library(mb_export STATIC csv.c)
target_link_libraries(mb_export PUBLIC mb_recording)
