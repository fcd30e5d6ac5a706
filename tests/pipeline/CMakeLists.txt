marbles_add_test(test_staging mb_pipeline)
marbles_add_test(test_failed_bake mb_pipeline)
target_link_options(test_failed_bake PRIVATE LINKER:--wrap=mb_sorter_bake)
marbles_add_test(test_design mb_pipeline)
