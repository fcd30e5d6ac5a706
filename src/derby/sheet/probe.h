// Pixel to polygon: what drew a point of a module.
#pragma once

#include <glib.h>

#include "derby/art/art.h"

typedef struct {
    const char *layer; // or "line", for a segment that passes through or very near the point
    int segment;       // in the library
} mb_probed;

// An array of mb_probed: the lines within `reach`, then the faces from front to back.
GArray *mb_art_probe(const mb_art *art, int module, mb_xy point, float reach);
