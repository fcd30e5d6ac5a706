#pragma once

#include <cairo.h>

#include "base/error.h"

// Writes an RGB24 surface as a PNG that is marked as ours.
bool mb_write_image(cairo_surface_t *image, const char *folder, const char *name, mb_error *error);
// Does nothing unless the folder itself holds such an image by that name.
void mb_remove_image(const char *folder, const char *name);
