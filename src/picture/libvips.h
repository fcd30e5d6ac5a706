// What every use of libvips shares.
#pragma once

#include <vips/vips.h>

// An image that is released when it goes out of scope.
typedef VipsImage mb_image;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(mb_image, g_object_unref)

// Starts libvips on the first call, silently and without its cache of files.
void mb_vips_start(void);
// The first line of libvips' error buffer, which it empties. Free it.
char *mb_vips_take_error(void);
