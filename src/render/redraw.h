// Works out which pixels of a draft frame can differ from the frame before, and what they show.
#pragma once

#include "render/footprint.h"
#include "render/order.h"

typedef struct {
    int list;
    Entry entry;
} mb_filing;

typedef struct {
    uint *demands;    // the kernel's buffer
    Glaze *glazes;    // the kernel's buffer, while the camera is still
    int *list_starts; // the kernel's buffer; only the stale tiles' lists are filled
    MB_ARRAY(Entry) entries;
    int *stale_tiles; // those with a pixel to draw
    int stale_count, tile_count;

    bool *is_stale;      // by tile
    mb_primitives drawn; // as they were in the frame before
    Frame drawn_frame;
    mb_footprint *footprint;
    MB_ARRAY(mb_keyed) by_depth;
    MB_ARRAY(mb_filing) filings;
} mb_redraw;

// Both are false when memory runs out. Every frame must have the size of the first.
bool mb_redraw_create(mb_redraw *redraw, const Frame *frame);
// Also sets whether the frame's camera is still.
bool mb_redraw_plan(mb_redraw *redraw, Frame *frame, const mb_primitives *list);
void mb_redraw_destroy(mb_redraw *redraw);
