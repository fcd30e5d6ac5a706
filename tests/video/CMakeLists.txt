marbles_add_test(test_video mb_video mb_sound PkgConfig::GLIB)
