// cmocka, with the headers that it expects to follow.
#pragma once

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include <math.h>

// The project has a fail() of its own.
#undef fail
#undef fail_msg
#define fail_msg(...) (print_error(__VA_ARGS__), print_error("\n"), _fail(__FILE__, __LINE__))

#define assert_near(actual, expected, tolerance)                                                   \
    do {                                                                                           \
        double actual_value = (actual), expected_value = (expected);                               \
        if (!(fabs(actual_value - expected_value) <= (tolerance)))                                 \
            fail_msg("%s is %.9g, not %.9g", #actual, actual_value, expected_value);               \
    } while (0)
