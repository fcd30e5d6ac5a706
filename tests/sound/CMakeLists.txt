marbles_add_test(test_sound mb_sound PkgConfig::GLIB PkgConfig::SNDFILE PkgConfig::EBUR128)
marbles_add_test(test_synth mb_sound PkgConfig::GLIB)
marbles_add_test(test_materials mb_sound PkgConfig::GLIB)
marbles_add_test(test_motors mb_sound PkgConfig::GLIB)
