marbles_add_test(test_base mb_base)
