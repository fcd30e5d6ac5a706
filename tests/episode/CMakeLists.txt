marbles_add_test(test_episode mb_episode PkgConfig::GLIB)
