marbles_add_test(test_video mb_video mb_sound PkgConfig::GLIB)
marbles_add_test(test_join mb_video mb_sound)
marbles_add_test(test_caption mb_video)
marbles_add_test(test_yuv mb_video)
