marbles_add_test(test_palette mb_picture)
marbles_add_test(test_photo mb_picture PkgConfig::VIPS)
