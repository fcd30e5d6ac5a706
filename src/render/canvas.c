#include "render/canvas.h"

#include "render/tile.h"

#define OUTSIDE_WINDOWS ((Effort){.least = 2, .most = 2})

bool mb_canvas_create(mb_canvas *canvas, const mb_scene *scene, Frame frame)
{
    size_t tiles = mb_tile_count(&frame);
    size_t plane_size = (size_t)(frame.tiles_across * TILE_SIZE + 2 * PLANE_MARGIN) *
                        (frame.tiles_down * TILE_SIZE + 2 * PLANE_MARGIN);
    *canvas = (mb_canvas){
        .frame = frame,
        .primitives = &scene->primitives,
        .workers = scene->workers,
        .run_job = MB_ISA_PICK(mb_run_job, mb_best_isa()),
        .own = {.sentinels = calloc(tiles * BLOCK_WIDTH * BLOCK_HEIGHT, sizeof(float)),
                .changes = calloc(tiles, sizeof(float)),
                .planes = calloc(plane_size * PLANE_COUNT, sizeof(float)),
                .glare = calloc(tiles * TILE_BLOCKS, sizeof(vec4)),
                .bloom = calloc(tiles * 3, sizeof(vec4)),
                .pixels = calloc(tiles * TILE_SIZE * TILE_SIZE, sizeof(uint))},
        .image = calloc((size_t)frame.width * frame.height, 3),
    };
    const mb_buffers *own = &canvas->own;
    return own->sentinels && own->changes && own->planes && own->glare && own->bloom &&
           own->pixels && canvas->image &&
           mb_redraw_create(&canvas->redraw, &frame, scene->primitives.count) &&
           (frame.bounce != BOUNCE_CACHED ||
            mb_light_cache_create(&canvas->cache, scene, &canvas->frame));
}

void mb_canvas_destroy(mb_canvas *canvas)
{
#define FREE_BUFFER(type, name, slot) free(canvas->own.name);
    FOR_EACH_BUFFER(FREE_BUFFER)
    free(canvas->bvh.items);
    mb_tile_lists_destroy(&canvas->lists);
    mb_light_cache_destroy(&canvas->cache);
    mb_redraw_destroy(&canvas->redraw);
    free(canvas->image);
}

static void run(mb_canvas *canvas, int pass, mb_tile_set items)
{
    mb_buffers buffers = canvas->own;
    buffers.frames = &canvas->frame;
    buffers.primitives = canvas->primitives->items;
    buffers.charts = canvas->cache.charts.items;
    buffers.patches = canvas->cache.patches.items;
    buffers.raw_texels = canvas->cache.raw_texels;
    buffers.texels = canvas->cache.texels;
    buffers.list_starts = canvas->lists.starts.items;
    buffers.entries = canvas->lists.entries.items;
    canvas->run_job(&(mb_job){pass, buffers, canvas->bvh.items, items.items, items.count,
                              canvas->image, canvas->workers});
}

static mb_tile_set every_tile(const mb_canvas *canvas)
{
    return (mb_tile_set){.count = mb_tile_count(&canvas->frame)};
}

bool mb_canvas_light(mb_canvas *canvas, bool afresh)
{
    if (!mb_bvh_build(&canvas->bvh, canvas->primitives))
        return false;
    if (canvas->frame.bounce != BOUNCE_CACHED)
        return true;
    if (!mb_light_cache_plan(&canvas->cache, &canvas->frame, canvas->primitives, afresh))
        return false;
    mb_tile_set patches = {.count = canvas->cache.patches.count};
    for (int pass = afresh ? PASS_PRIME : PASS_GATHER; pass <= PASS_GATHER; pass++) {
        run(canvas, pass, patches);
        run(canvas, PASS_SMOOTH, patches);
    }
    return true;
}

static void sample(mb_canvas *canvas)
{
    run(canvas, PASS_SAMPLE, canvas->redraw.stale);
    for (int level = canvas->frame.filtering == FILTERING_LIGHT ? 0 : FILTER_LEVELS - 1;
         level <= FILTER_LEVELS; level++)
        run(canvas, PASS_FILTER + level, canvas->redraw.around);
}

bool mb_canvas_draw(mb_canvas *canvas, bool watch)
{
    if (!mb_tile_lists_fill(&canvas->lists, &canvas->frame, canvas->primitives))
        return false;
    if (watch)
        run(canvas, PASS_WATCH, every_tile(canvas));
    mb_redraw_all(&canvas->redraw, &canvas->frame, canvas->primitives);
    sample(canvas);
    return true;
}

static bool in_windows(mb_tile tile, const mb_window *windows, int count)
{
    for (const mb_window *window = windows; window < windows + count; window++)
        if (tile.right > window->left && tile.left - window->left < window->width &&
            tile.bottom > window->top && tile.top - window->top < window->height)
            return true;
    return false;
}

bool mb_canvas_draw_windows(mb_canvas *canvas, const mb_window *windows, int count)
{
    Effort inside = canvas->frame.effort;
    canvas->frame.effort = OUTSIDE_WINDOWS;
    bool drawn = mb_canvas_draw(canvas, false);
    canvas->frame.effort = inside;
    if (!drawn)
        return false;
    mb_tile_set *stale = &canvas->redraw.stale;
    stale->count = 0;
    for (int tile = 0; tile < mb_tile_count(&canvas->frame); tile++)
        if (in_windows(mb_tile_at(&canvas->frame, tile), windows, count))
            stale->items[stale->count++] = tile;
    sample(canvas);
    return true;
}

bool mb_canvas_update(mb_canvas *canvas)
{
    if (!mb_tile_lists_fill(&canvas->lists, &canvas->frame, canvas->primitives))
        return false;
    run(canvas, PASS_WATCH, every_tile(canvas));
    mb_redraw_changes(&canvas->redraw, &canvas->frame, canvas->primitives, canvas->own.changes);
    sample(canvas);
    return true;
}

void mb_canvas_develop(mb_canvas *canvas)
{
    for (int pass = PASS_GLARE; pass <= PASS_DEVELOP; pass++)
        run(canvas, pass, every_tile(canvas));
}
