// Paints display lists with Cairo and Pango.
#pragma once

#include <cairo.h>
#include <glib.h>

#include "base/error.h"
#include "derby/art/display.h"

// It keeps the sprites and texts that it has shaded and set.
typedef struct mb_painter mb_painter;

mb_painter *mb_painter_create(void);
void mb_painter_destroy(mb_painter *painter);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(mb_painter, mb_painter_destroy)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(cairo_t, cairo_destroy)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(cairo_surface_t, cairo_surface_destroy)

// In ems, as MB_DRAW_TEXT draws it.
float mb_painter_text_width(mb_painter *painter, const char *text);
// `texts` is what MB_DRAW_TEXT numbers: plain UTF-8, never markup.
bool mb_painter_paint(mb_painter *painter, cairo_t *cairo, const mb_display *display,
                      const char *const *texts, mb_error *error);
