// cmocka, with the headers that it needs first.
#pragma once

#include <math.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#define assert_between(value, low, high)                                       \
    do {                                                                       \
        double seen_ = (value), low_ = (low), high_ = (high);                  \
        if (!(seen_ >= low_ && seen_ <= high_))                                \
            fail_msg("%s is %g, not in [%g, %g]", #value, seen_, low_, high_); \
    } while (0)

#define assert_near(value, expected, tolerance) \
    assert_between(value, (expected) - (tolerance), (expected) + (tolerance))
