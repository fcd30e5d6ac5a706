#include "base/error.h"

#include <stdarg.h>
#include <stdio.h>

void mb_set_error(mb_error *error, mb_status status, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(error->message, sizeof error->message, format, arguments);
    va_end(arguments);
    error->status = status;
}
