marbles_add_test(test_audit mb_machines)
marbles_add_test(test_cascade mb_machines PkgConfig::GLIB)
marbles_add_test(test_controller mb_machines)
marbles_add_test(test_sorter mb_machines PkgConfig::GLIB)
