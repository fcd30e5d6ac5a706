marbles_add_test(test_sound mb_sound PkgConfig::GLIB PkgConfig::SNDFILE PkgConfig::EBUR128)
