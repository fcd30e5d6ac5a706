#include "preview/easel.h"

#include <string.h>

enum {
    KEPT_RENDERERS = 4 // each draws one size and quality
};

typedef struct {
    mb_live_view view; // the first that it drew
    mb_renderer *renderer;
} brush;

struct mb_easel {
    GThreadPool *thread;
    GAsyncQueue *done;
    GQueue brushes; // the last used first
};

void mb_sketch_destroy(mb_sketch *sketch)
{
    if (!sketch)
        return;
    SDL_FreeSurface(sketch->pixels);
    mb_take_release(sketch->view.take);
    g_free(sketch);
}

static void destroy_brush(void *old)
{
    mb_renderer_destroy(((brush *)old)->renderer);
    mb_take_release(((brush *)old)->view.take);
    g_free(old);
}

static brush *create_brush(mb_live_view view, mb_error *error)
{
    const mb_production *production = view.take->production;
    mb_render_options look = production->look;
    look.width = view.size.width;
    look.height = view.size.height;
    look.quality = view.traced ? MB_QUALITY_REFERENCE : MB_QUALITY_DRAFT;
    look.spp = MB_SAMPLES_A_ROUND;
    look.hasty = view.hasty;
    look.denoise = view.traced;
    brush made = {view, mb_renderer_create(production->recording, &look, error)};
    if (!made.renderer)
        return NULL;
    mb_take_hold(view.take);
    return g_memdup2(&made, sizeof made);
}

static int differs(const void *kept, const void *wanted)
{
    const mb_live_view *a = &((const brush *)kept)->view, *b = wanted;
    return a->take != b->take || a->traced != b->traced || a->hasty != b->hasty ||
           memcmp(&a->size, &b->size, sizeof a->size) != 0;
}

static mb_renderer *renderer_for(GQueue *brushes, mb_live_view view, mb_error *error)
{
    GList *kept = g_queue_find_custom(brushes, &view, differs);
    brush *chosen = kept ? kept->data : create_brush(view, error);
    if (!chosen)
        return NULL;
    g_queue_remove(brushes, chosen);
    g_queue_push_head(brushes, chosen);
    // Only now, so that a GPU stays open and keeps its compiled shaders.
    while (brushes->length > KEPT_RENDERERS ||
           ((brush *)g_queue_peek_tail(brushes))->view.take != view.take)
        destroy_brush(g_queue_pop_tail(brushes));
    return chosen->renderer;
}

static SDL_Surface *draw(mb_easel *easel, mb_live_view view, mb_error *error)
{
    mb_renderer *renderer = renderer_for(&easel->brushes, view, error);
    if (!renderer)
        return NULL;
    double time = mb_frame_time(view.take->production, view.frame);
    const uint8_t *bytes = view.round > 0
                               ? mb_render_more(renderer, error)
                               : mb_render_shot(renderer, time, view.shot, view.playing, error);
    if (!bytes)
        return NULL;
    int width = view.size.width, height = view.size.height;
    SDL_Surface *pixels =
        SDL_CreateRGBSurfaceWithFormat(0, width, height, 32, SDL_PIXELFORMAT_RGB888);
    if (pixels)
        SDL_ConvertPixels(width, height, SDL_PIXELFORMAT_RGB24, bytes, 3 * width,
                          SDL_PIXELFORMAT_RGB888, pixels->pixels, pixels->pitch);
    else
        (void)mb_out_of_memory(error);
    return pixels;
}

static void work(void *job, void *easel)
{
    mb_sketch *sketch = job;
    int64_t started = g_get_monotonic_time();
    sketch->pixels = draw(easel, sketch->view, &sketch->error);
    sketch->seconds = (double)(g_get_monotonic_time() - started) / G_USEC_PER_SEC;
    g_async_queue_push(((mb_easel *)easel)->done, sketch);
    SDL_PushEvent(&(SDL_Event){.type = SDL_USEREVENT});
}

mb_easel *mb_easel_create(void)
{
    mb_easel *easel = g_new0(mb_easel, 1);
    easel->done = g_async_queue_new_full((GDestroyNotify)mb_sketch_destroy);
    easel->thread = g_thread_pool_new(work, easel, 1, TRUE, NULL);
    return easel;
}

void mb_easel_destroy(mb_easel *easel)
{
    if (!easel)
        return;
    g_thread_pool_free(easel->thread, FALSE, TRUE);
    g_async_queue_unref(easel->done);
    g_queue_clear_full(&easel->brushes, destroy_brush);
    g_free(easel);
}

void mb_easel_start(mb_easel *easel, mb_live_view view)
{
    mb_sketch *sketch = g_new0(mb_sketch, 1);
    sketch->view = view;
    mb_take_hold(view.take);
    g_thread_pool_push(easel->thread, sketch, NULL);
}

mb_sketch *mb_easel_collect(mb_easel *easel)
{
    return g_async_queue_try_pop(easel->done);
}
