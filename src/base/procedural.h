// Pictures that the program draws itself are named with a prefix in place of a path.
#pragma once

#include <stdbool.h>
#include <strings.h>

#define MB_PROCEDURAL "procedural:"
#define MB_SUNSET MB_PROCEDURAL "sunset"

static inline bool mb_is_procedural(const char *picture)
{
    return strncasecmp(picture, MB_PROCEDURAL, sizeof MB_PROCEDURAL - 1) == 0;
}
