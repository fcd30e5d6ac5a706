#include "render/redraw.h"

#include "render/footprint.h"
#include "render/tile.h"

// A primitive is drawn again when some point of it has moved by this many pixels.
#define LEAST_MOVE 0.04f
// A tile is drawn again when the sentinels around it have changed by this many steps of sRGB.
#define MOST_DEBT 2.0f

bool mb_redraw_create(mb_redraw *redraw, const Frame *frame, int primitive_count)
{
    int tiles = mb_tile_count(frame);
    *redraw = (mb_redraw){
        .stale.items = calloc(tiles, sizeof(int)),
        .around.items = calloc(tiles, sizeof(int)),
        .debts = calloc(tiles, sizeof *redraw->debts),
        .is_stale = calloc(tiles, sizeof *redraw->is_stale),
    };
    return redraw->stale.items && redraw->around.items && redraw->debts && redraw->is_stale &&
           mb_reserve(&redraw->drawn, primitive_count + 1);
}

void mb_redraw_destroy(mb_redraw *redraw)
{
    free(redraw->stale.items);
    free(redraw->around.items);
    free(redraw->debts);
    free(redraw->is_stale);
    free(redraw->drawn.items);
}

void mb_redraw_all(mb_redraw *redraw, const Frame *frame, const mb_primitives *list)
{
    redraw->stale.count = redraw->around.count = mb_tile_count(frame);
    for (int tile = 0; tile < redraw->stale.count; tile++) {
        redraw->stale.items[tile] = redraw->around.items[tile] = tile;
        redraw->debts[tile] = 0;
    }
    for (int i = 0; i < list->count; i++)
        redraw->drawn.items[i] = list->items[i];
}

// One of the nine tiles around one, itself among them, kept within the frame.
static int neighbour(const Frame *frame, int column, int row, int which)
{
    return clamp(row + which / 3 - 1, 0, frame->tiles_down - 1) * frame->tiles_across +
           clamp(column + which % 3 - 1, 0, frame->tiles_across - 1);
}

// Eight paths are too few to notice a faint shadow, so a tile hears from its neighbours' too.
static void settle_debts(mb_redraw *redraw, const Frame *frame, const float *changes)
{
    static const float weights[9] = {1, 2, 1, 2, 4, 2, 1, 2, 1};
    for (int row = 0, tile = 0; row < frame->tiles_down; row++) {
        for (int column = 0; column < frame->tiles_across; column++, tile++) {
            for (int i = 0; i < 9; i++)
                redraw->debts[tile] += changes[neighbour(frame, column, row, i)] * weights[i] / 16;
            redraw->is_stale[tile] |= redraw->debts[tile] > MOST_DEBT;
            if (redraw->is_stale[tile])
                redraw->debts[tile] = 0;
        }
    }
}

static void gather_tiles(mb_redraw *redraw, const Frame *frame)
{
    redraw->stale.count = redraw->around.count = 0;
    for (int row = 0, tile = 0; row < frame->tiles_down; row++) {
        for (int column = 0; column < frame->tiles_across; column++, tile++) {
            bool near = false;
            for (int i = 0; i < 9; i++)
                near |= redraw->is_stale[neighbour(frame, column, row, i)];
            if (near)
                redraw->around.items[redraw->around.count++] = tile;
            if (redraw->is_stale[tile])
                redraw->stale.items[redraw->stale.count++] = tile;
        }
    }
}

void mb_redraw_changes(mb_redraw *redraw, const Frame *frame, const mb_primitives *list,
                       const float *changes)
{
    for (int tile = 0; tile < mb_tile_count(frame); tile++)
        redraw->is_stale[tile] = false;
    for (int i = 0; i < list->count; i++) {
        const Primitive *now = &list->items[i];
        Primitive *before = &redraw->drawn.items[i];
        float pixel = frame->forward.w * length(now->center.xyz - frame->eye.xyz);
        if (mb_primitive_change(now, before) > LEAST_MOVE * pixel) {
            mb_mark_footprint(redraw->is_stale, frame, before);
            mb_mark_footprint(redraw->is_stale, frame, now);
            *before = *now;
        }
    }
    settle_debts(redraw, frame, changes);
    gather_tiles(redraw, frame);
}
