// Colours that a user names: one as text, or a list in a file.
#pragma once

#include <glib.h>

#include "base/color.h"
#include "base/error.h"

// Stands in place of a path for the built-in set of 20 marble colours.
#define MB_MARBLE_PALETTE "marbles"

enum {
    MB_PALETTE_MAX_ENTRIES = 1024
};

static inline bool mb_is_marble_palette(const char *name)
{
    return g_ascii_strcasecmp(name, MB_MARBLE_PALETTE) == 0;
}

// #rrggbb, 0xrrggbb, rrggbb or #rgb. Opacity is ignored in #rrggbbaa and in Paint.NET's aarrggbb.
bool mb_parse_color(const char *text, mb_color *color);
// An array of mb_color, from a GIMP palette or a list of hex colours; NULL on failure.
GArray *mb_palette_read(const char *path, mb_error *error);
