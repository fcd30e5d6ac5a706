add_library(mb_derby_sheet STATIC diff.c image.c probe.c sheet.c)
target_link_libraries(mb_derby_sheet PUBLIC mb_derby_paint PRIVATE mb_picture mb_pipeline)
