// cmocka, with the headers that it expects to follow.
#pragma once

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include <math.h>

#define assert_near(actual, expected, tolerance)                                                   \
    do {                                                                                           \
        double actual_value = (actual), expected_value = (expected);                               \
        if (!(fabs(actual_value - expected_value) <= (tolerance)))                                 \
            fail_msg("%s is %.9g, not %.9g", #actual, actual_value, expected_value);               \
    } while (0)
