// Library code never prints or exits: a call that fails returns false or NULL and fills an error.
#pragma once

#include <stdbool.h>

// The values are the program's exit statuses.
typedef enum {
    MB_OK = 0,
    MB_FAILED = 1,
    MB_BAD_INPUT = 2,
} mb_status;

typedef struct {
    mb_status status;
    char message[2048];
} mb_error;

void mb_set_error(mb_error *error, mb_status status, const char *format, ...)
    __attribute__((format(printf, 3, 4)));

// Fills the error and is false: `return mb_fail(error, MB_FAILED, "...")`.
#define mb_fail(...) (mb_set_error(__VA_ARGS__), false)
#define mb_out_of_memory(error) mb_fail(error, MB_FAILED, "out of memory")
