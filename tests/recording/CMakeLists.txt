marbles_add_test(test_sampling mb_recording PkgConfig::GLIB)
marbles_add_test(test_files mb_recording PkgConfig::GLIB)
