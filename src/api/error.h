// Hands one of our errors to a library user.
#pragma once

#include <marbles/marbles.h>
#include <stdio.h>

#include "base/error.h"

// `error` may be NULL. Always false.
static inline bool mb_export_error(const mb_error *cause, marbles_error *error)
{
    if (error) {
        error->bad_input = cause->status == MB_BAD_INPUT;
        (void)snprintf(error->message, sizeof error->message, "%s", cause->message);
    }
    return false;
}
