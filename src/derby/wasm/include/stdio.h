#pragma once

#include <stdarg.h>
#include <stddef.h>

// Enough for messages: %s %c %d %u %x %f and %%, with a width, a precision, l, ll and z.
int vsnprintf(char *text, size_t size, const char *format, va_list arguments);
int snprintf(char *text, size_t size, const char *format, ...)
    __attribute__((format(printf, 3, 4)));
