#include "pipeline/frame_loop.h"

#include <string.h>

typedef struct {
    const mb_production *production;
    mb_frame_sink sink;
    int frame;
    uint8_t *pixels; // a copy: the renderer is already overwriting its own
    GThread *thread; // NULL when no frame is on its way
    bool taken;
    mb_error error;
} courier;

static void *deliver(void *context)
{
    courier *self = context;
    mb_titles_lay(&self->production->titles, mb_frame_time(self->production, self->frame),
                  self->pixels);
    self->taken = self->sink.take(self->sink.context, self->frame, self->pixels, &self->error);
    return NULL;
}

static bool wait_for(courier *self, mb_error *error)
{
    if (self->thread)
        g_thread_join(g_steal_pointer(&self->thread));
    if (!self->taken)
        *error = self->error;
    return self->taken;
}

bool mb_frame_loop(const mb_production *production, const GArray *frames, mb_frame_sink sink,
                   mb_progress progress, mb_error *error)
{
    if (frames->len == 0)
        return true;
    const mb_render_options *look = &production->look;
    mb_renderer *renderer = mb_renderer_create(production->recording, look, error);
    if (!renderer)
        return false;
    size_t size = (size_t)look->width * look->height * 3;
    courier self = {production, sink, .pixels = g_malloc(size), .taken = true};
    double total = 0, done = 0;
    for (guint i = 0; i < frames->len; i++)
        total += mb_frame_cost(renderer, mb_frame_time(production, g_array_index(frames, int, i)));
    bool going = true;
    for (guint i = 0; going && i < frames->len; i++) {
        double time = mb_frame_time(production, g_array_index(frames, int, i));
        mb_report_progress(progress, "render", done / total);
        done += mb_frame_cost(renderer, time);
        double next = i + 1 < frames->len
                          ? mb_frame_time(production, g_array_index(frames, int, i + 1))
                          : NAN;
        const uint8_t *pixels = mb_may_go_on(progress, error)
                                    ? mb_render_frame_before(renderer, time, next, error)
                                    : NULL;
        going = wait_for(&self, error) && pixels;
        if (going) {
            memcpy(self.pixels, pixels, size);
            self.frame = g_array_index(frames, int, i);
            self.thread = g_thread_new("frame", deliver, &self);
        }
    }
    going = wait_for(&self, error) && going;
    g_free(self.pixels);
    mb_renderer_destroy(renderer);
    return going;
}
