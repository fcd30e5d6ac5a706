// Linked to a test program, makes it run only the cases whose names match $TEST_FILTER, if set.
#include <stdlib.h>

#include "../testing.h"

__attribute__((constructor)) static void filter_tests(void)
{
    cmocka_set_test_filter(getenv("TEST_FILTER"));
}
