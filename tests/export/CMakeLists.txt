marbles_add_test(test_csv mb_export PkgConfig::GLIB)
