// Lists what each tile of the screen can show, in order of depth.
#pragma once

#include "render/footprint.h"
#include "render/order.h"

typedef struct {
    int list;
    Entry entry;
} mb_filing;

// Starts zeroed.
typedef struct {
    MB_ARRAY(int) starts; // the kernel's buffers
    MB_ARRAY(Entry) entries;
    MB_ARRAY(mb_keyed) by_depth;
    MB_ARRAY(mb_filing) filings;
} mb_tile_lists;

// False when memory runs out.
bool mb_tile_lists_fill(mb_tile_lists *lists, const Frame *frame, const mb_primitives *primitives);
void mb_tile_lists_destroy(mb_tile_lists *lists);
