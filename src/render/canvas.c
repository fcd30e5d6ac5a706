#include "render/canvas.h"

#include "render/tile.h"

#define OUTSIDE_WINDOWS ((Effort){.least = 2, .most = 2})

// Gives a GPU its copy of a buffer that the host has filled.
#define SEND(canvas, name, array) \
    send(canvas, MB_SLOT_##name, (array).items, (array).count * sizeof *(array).items)

static void send(mb_canvas *canvas, mb_slot slot, const void *data, size_t bytes)
{
    if (canvas->gpu)
        mb_gpu_send(canvas->gpu, slot, data, bytes);
}

// A buffer of zeros for the passes to fill. Beside a GPU's, the host's is only address space.
static void *blank(mb_canvas *canvas, mb_slot slot, size_t bytes)
{
    send(canvas, slot, NULL, bytes);
    return calloc(bytes, 1);
}

static bool create_cache(mb_canvas *canvas, const mb_scene *scene)
{
    if (!mb_light_cache_create(&canvas->cache, scene, &canvas->frame))
        return false;
    size_t bytes = sizeof(vec4) * LAYER_COUNT * canvas->frame.texel_count;
    send(canvas, MB_SLOT_raw_texels, NULL, bytes);
    send(canvas, MB_SLOT_texels, NULL, bytes);
    SEND(canvas, charts, canvas->cache.charts);
    return true;
}

bool mb_canvas_create(mb_canvas *canvas, const mb_scene *scene, Frame frame, mb_device device)
{
    *canvas = (mb_canvas){
        .frame = frame,
        .primitives = &scene->primitives,
        .workers = scene->workers,
        .run_job = MB_ISA_PICK(mb_run_job, mb_best_isa()),
        .image = calloc((size_t)frame.width * frame.height, 3),
    };
    if (device.kind != MB_DEVICE_CPU && !(canvas->gpu = mb_gpu_create(device, frame.bounce)))
        return false;
    size_t tiles = mb_tile_count(&frame);
#define OWN(name, count) \
    (canvas->own.name = blank(canvas, MB_SLOT_##name, (count) * sizeof *canvas->own.name))
    return canvas->image && OWN(sentinels, tiles * BLOCK_WIDTH * BLOCK_HEIGHT) &&
           OWN(changes, tiles) && OWN(planes, mb_plane_floats(&frame)) &&
           OWN(glare, tiles * TILE_BLOCKS) && OWN(reports, tiles * TILE_BLOCKS) &&
           OWN(bloom, tiles * 3) && OWN(pixels, tiles * TILE_SIZE * TILE_SIZE) &&
           mb_redraw_create(&canvas->redraw, &frame, scene->primitives.count) &&
           (frame.bounce != BOUNCE_CACHED || create_cache(canvas, scene));
}

void mb_canvas_destroy(mb_canvas *canvas)
{
#define FREE_BUFFER(type, name, slot) free(canvas->own.name);
    FOR_EACH_BUFFER(FREE_BUFFER)
    mb_gpu_destroy(canvas->gpu);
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
    mb_job job = {pass,        buffers,       canvas->bvh.items, items.items,
                  items.count, canvas->image, canvas->workers};
    if (canvas->gpu)
        mb_gpu_run(canvas->gpu, &job);
    else
        canvas->run_job(&job);
}

static mb_tile_set every_tile(const mb_canvas *canvas)
{
    return (mb_tile_set){.count = mb_tile_count(&canvas->frame)};
}

bool mb_canvas_light(mb_canvas *canvas, bool afresh)
{
    if (!(canvas->gpu ? mb_gpu_send_scene(canvas->gpu, canvas->primitives)
                      : mb_bvh_build(&canvas->bvh, canvas->primitives)))
        return false;
    if (canvas->frame.bounce != BOUNCE_CACHED)
        return true;
    if (!mb_light_cache_plan(&canvas->cache, &canvas->frame, canvas->primitives, afresh))
        return false;
    SEND(canvas, patches, canvas->cache.patches);
    mb_tile_set patches = {.count = canvas->cache.patches.count};
    for (int pass = afresh ? PASS_PRIME : PASS_GATHER; pass <= PASS_GATHER; pass++) {
        run(canvas, pass, patches);
        run(canvas, PASS_SMOOTH, patches);
    }
    return true;
}

static bool fill_lists(mb_canvas *canvas)
{
    if (!mb_tile_lists_fill(&canvas->lists, &canvas->frame, canvas->primitives))
        return false;
    SEND(canvas, list_starts, canvas->lists.starts);
    SEND(canvas, entries, canvas->lists.entries);
    return true;
}

static void sample(mb_canvas *canvas, bool updating)
{
    Frame *frame = &canvas->frame;
    frame->updating = updating;
    if (frame->effort.scouting)
        run(canvas, PASS_SCOUT, canvas->redraw.stale);
    run(canvas, PASS_SAMPLE, canvas->redraw.stale);
    int first = frame->filtering == FILTERING_LIGHT ? PASS_FILTER : PASS_POLISH - 1;
    for (int pass = first; pass <= PASS_POLISH + LAST_POLISH(frame->filtering); pass++)
        run(canvas, pass, canvas->redraw.around);
}

bool mb_canvas_draw(mb_canvas *canvas, bool watch)
{
    if (!fill_lists(canvas))
        return false;
    if (watch)
        run(canvas, PASS_WATCH, every_tile(canvas));
    mb_redraw_all(&canvas->redraw, &canvas->frame, canvas->primitives);
    sample(canvas, false);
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
    sample(canvas, false);
    return true;
}

bool mb_canvas_update(mb_canvas *canvas)
{
    if (!fill_lists(canvas))
        return false;
    run(canvas, PASS_WATCH, every_tile(canvas));
    if (canvas->gpu)
        mb_gpu_fetch(canvas->gpu, MB_SLOT_changes, canvas->own.changes,
                     every_tile(canvas).count * sizeof(float));
    mb_redraw_changes(&canvas->redraw, &canvas->frame, canvas->primitives, canvas->own.changes);
    sample(canvas, true);
    return true;
}

void mb_canvas_develop(mb_canvas *canvas)
{
    for (int pass = PASS_GLARE; pass <= PASS_DEVELOP; pass++)
        run(canvas, pass, every_tile(canvas));
}

const uint8_t *mb_canvas_image(mb_canvas *canvas, bool last, mb_error *error)
{
    bool taken =
        !canvas->gpu || mb_gpu_take_image(canvas->gpu, last, &canvas->frame, canvas->image, error);
    return taken ? canvas->image : NULL;
}
