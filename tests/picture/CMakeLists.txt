marbles_add_test(test_palette mb_picture)
marbles_add_test(test_palette_file mb_picture)
marbles_add_test(test_photo mb_picture PkgConfig::VIPS)
marbles_add_test(test_framing mb_picture PkgConfig::VIPS)
