#include "pipeline/frame_loop.h"

#include <glib.h>
#include <string.h>

#include "base/timeline.h"

typedef struct {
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

bool mb_frame_loop(mb_renderer *renderer, int first, int count, mb_frame_sink sink,
                   mb_progress progress, mb_error *error)
{
    const mb_render_options *look = mb_renderer_options(renderer);
    size_t size = (size_t)look->width * look->height * 3;
    courier self = {.sink = sink, .pixels = g_malloc(size), .taken = true};
    double total = 0, done = 0;
    for (int i = 0; i < count; i++)
        total += mb_frame_cost(renderer, (double)(first + i) / MB_FILM_FPS);
    bool going = true;
    for (int i = 0; going && i < count; i++) {
        double time = (double)(first + i) / MB_FILM_FPS;
        mb_report_progress(progress, "render", done / total);
        done += mb_frame_cost(renderer, time);
        const uint8_t *pixels = mb_render_frame(renderer, time, error);
        going = wait_for(&self, error) && pixels;
        if (going) {
            memcpy(self.pixels, pixels, size);
            self.frame = first + i;
            self.thread = g_thread_new("frame", deliver, &self);
        }
    }
    going = wait_for(&self, error) && going;
    g_free(self.pixels);
    return going;
}
