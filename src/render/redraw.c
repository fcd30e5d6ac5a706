#include "render/redraw.h"

#include <stddef.h>
#include <string.h>

#include "render/tile.h"

enum {
    EDGE_SAMPLES = GRID_POINTS,
    MOST_SAMPLES = 16,
};

// A streak this many pixels long gets twice an edge's samples. Dithering joins them up.
#define SHORT_STREAK 4.5f

// A pixel is refined according to its neighbours' samples too.
static const mb_grid pixel_grid = {.size = 1, .margin = 1};
static const mb_grid tile_grid = {.size = TILE_SIZE, .margin = 0.1f};

bool mb_redraw_create(mb_redraw *redraw, const Frame *frame)
{
    int tiles = mb_tile_count(frame);
    *redraw = (mb_redraw){
        .demands = calloc((size_t)frame->width * frame->height, sizeof *redraw->demands),
        .list_starts = calloc(tiles * LIST_COUNT + 1, sizeof *redraw->list_starts),
        .stale_tiles = calloc(tiles, sizeof *redraw->stale_tiles),
        .is_stale = calloc(tiles, sizeof *redraw->is_stale),
        .footprint = calloc(1, sizeof *redraw->footprint),
        .tile_count = tiles,
    };
    return redraw->demands && redraw->list_starts && redraw->stale_tiles && redraw->is_stale &&
           redraw->footprint;
}

void mb_redraw_destroy(mb_redraw *redraw)
{
    free(redraw->demands);
    free(redraw->glazes);
    free(redraw->list_starts);
    free(redraw->entries.items);
    free(redraw->stale_tiles);
    free(redraw->is_stale);
    free(redraw->drawn.items);
    free(redraw->footprint);
    free(redraw->by_depth.items);
    free(redraw->filings.items);
}

static void demand_run(mb_redraw *redraw, const Frame *frame, int y, mb_run run, uint samples)
{
    if (run.first > run.last)
        return;
    uint *row = redraw->demands + y * frame->width;
    for (int x = run.first; x <= run.last; x++)
        row[x] = row[x] > samples ? row[x] : samples;
    bool *stale = redraw->is_stale + y / TILE_SIZE * frame->tiles_across;
    for (int tile = run.first / TILE_SIZE; tile <= run.last / TILE_SIZE; tile++)
        stale[tile] = true;
}

static void demand(mb_redraw *redraw, const Frame *frame, const Primitive *primitive, bool aura,
                   uint samples)
{

    mb_footprint *footprint = redraw->footprint;
    (aura ? mb_find_aura_footprint : mb_find_footprint)(footprint, frame, pixel_grid, primitive);
    for (int y = footprint->rows.first; y <= footprint->rows.last; y++)
        demand_run(redraw, frame, y, footprint->columns[y], samples);
}

static uint streak_samples(const Frame *frame, const Primitive *primitive)
{
    float pixel = frame->forward.w * max(length(primitive->center.xyz - frame->eye.xyz), 1e-3f);
    float more = sqrt(mb_primitive_travel(primitive) / (pixel * SHORT_STREAK));
    return EDGE_SAMPLES * (1 + (uint)min(more, (float)MOST_SAMPLES / EDGE_SAMPLES - 1));
}

static bool differ(const void *a, const void *b, size_t size)
{
    return memcmp(a, b, size) != 0;
}

// A marble that only spins or dims keeps its shadow, and a part that moves through it redraws
// itself.
static bool aura_differs(const Primitive *now, const Primitive *before)
{
    return now->finish == FINISH_LED || differ(&now->center, &before->center, sizeof now->center) ||
           differ(now->shift, before->shift, sizeof now->shift);
}

static void demand_changes(mb_redraw *redraw, const Frame *frame, const mb_primitives *list)
{
    bool everything = !frame->camera_still;
    for (int y = 0; everything && y < frame->height; y++)
        demand_run(redraw, frame, y, (mb_run){0, frame->width - 1}, EDGE_SAMPLES);
    for (int i = 0; i < list->count; i++) {
        const Primitive *now = &list->items[i];
        const Primitive *before = everything ? now : &redraw->drawn.items[i];
        uint samples = streak_samples(frame, now);
        bool changed = differ(now, before, sizeof *now);
        if (changed || samples > EDGE_SAMPLES)
            demand(redraw, frame, now, false, samples);
        if (changed)
            demand(redraw, frame, before, false, EDGE_SAMPLES);
        if (changed && aura_differs(now, before)) {
            demand(redraw, frame, now, true, EDGE_SAMPLES);
            demand(redraw, frame, before, true, EDGE_SAMPLES);
        }
    }
}

static void clear_demands(mb_redraw *redraw, const Frame *frame)
{
    for (int i = 0; i < redraw->stale_count; i++) {
        mb_tile tile = mb_tile_at(frame, redraw->stale_tiles[i]);
        for (int y = tile.top; y < tile.bottom; y++)
            for (int x = tile.left; x < tile.right; x++)
                redraw->demands[y * frame->width + x] = 0;
    }
    memset(redraw->is_stale, 0, redraw->tile_count * sizeof *redraw->is_stale);
}

// Files the entry under each stale tile of the current footprint.
static bool file(mb_redraw *redraw, const Frame *frame, int list, Entry entry)
{
    const mb_footprint *footprint = redraw->footprint;
    for (int row = footprint->rows.first; row <= footprint->rows.last; row++) {
        mb_run run = footprint->columns[row];
        for (int column = run.first; column <= run.last; column++) {
            int tile = row * frame->tiles_across + column;
            if (redraw->is_stale[tile] &&
                !mb_push(&redraw->filings, (mb_filing){tile * LIST_COUNT + list, entry}))
                return false;
        }
    }
    return true;
}

static int list_for(const Primitive *primitive)
{
    if (primitive->finish != FINISH_GLASS)
        return LIST_OPAQUE;
    return primitive->flags & FLAG_FIXED ? LIST_FIXED_GLASS : LIST_MOVING_GLASS;
}

static bool file_primitives(mb_redraw *redraw, const Frame *frame, const mb_primitives *list)
{
    mb_keyed *by_depth = redraw->by_depth.items;
    for (int i = 0; i < list->count; i++)
        by_depth[i] = (mb_keyed){mb_nearest_depth(frame, &list->items[i]) - 1e-3f, i};
    mb_sort_keyed(by_depth, list->count);
    redraw->filings.count = 0;
    for (int i = 0; i < list->count; i++) {
        Entry entry = {by_depth[i].index, by_depth[i].key};
        const Primitive *primitive = &list->items[entry.primitive];
        mb_find_footprint(redraw->footprint, frame, tile_grid, primitive);
        if (!file(redraw, frame, list_for(primitive), entry))
            return false;
        mb_find_aura_footprint(redraw->footprint, frame, tile_grid, primitive);
        if (!file(redraw, frame, primitive->finish == FINISH_LED ? LIST_HALO : LIST_SHADOW, entry))
            return false;
    }
    return true;
}

// A counting sort of the filings by list, which keeps each list in order of depth.
static bool gather_lists(mb_redraw *redraw)
{
    if (!mb_reserve(&redraw->entries, redraw->filings.count))
        return false;
    int *starts = redraw->list_starts, lists = redraw->tile_count * LIST_COUNT;
    const mb_filing *filings = redraw->filings.items;
    memset(starts, 0, (lists + 1) * sizeof *starts);
    for (int i = 0; i < redraw->filings.count; i++)
        starts[filings[i].list]++;
    for (int i = 0; i < lists; i++)
        starts[i + 1] += starts[i];
    for (int i = redraw->filings.count - 1; i >= 0; i--)
        redraw->entries.items[--starts[filings[i].list]] = filings[i].entry;
    return true;
}

// Fresh pages cost nothing until they are written to, and most pixels are never redrawn.
static bool reset_glazes(mb_redraw *redraw, const Frame *frame)
{
    if (!frame->camera_still) {
        free(redraw->glazes);
        redraw->glazes = NULL;
    } else if (!redraw->glazes) {
        redraw->glazes = calloc((size_t)frame->width * frame->height * GRID_POINTS, sizeof(Glaze));
    }
    return redraw->glazes || !frame->camera_still;
}

bool mb_redraw_plan(mb_redraw *redraw, Frame *frame, const mb_primitives *list)
{
    // The camera's fields come first.
    frame->camera_still = redraw->drawn.count == list->count &&
                          !differ(frame, &redraw->drawn_frame, offsetof(Frame, sky_base));
    if (!reset_glazes(redraw, frame) || !mb_reserve(&redraw->drawn, list->count + 1) ||
        !mb_reserve(&redraw->by_depth, list->count + 1))
        return false;
    clear_demands(redraw, frame);
    demand_changes(redraw, frame, list);
    redraw->stale_count = 0;
    for (int tile = 0; tile < redraw->tile_count; tile++)
        if (redraw->is_stale[tile])
            redraw->stale_tiles[redraw->stale_count++] = tile;
    if (!file_primitives(redraw, frame, list) || !gather_lists(redraw))
        return false;
    for (int i = 0; i < list->count; i++)
        redraw->drawn.items[i] = list->items[i];
    redraw->drawn.count = list->count;
    redraw->drawn_frame = *frame;
    return true;
}
