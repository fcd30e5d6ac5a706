#include "pipeline/stills.h"

#include "picture/png.h"

enum {
    CLOSE_UP_SIDE = 1080
};

// A copy, to free; NULL on failure.
static uint8_t *draw_alone(const mb_recording *recording, const mb_render_options *look,
                           double film_time, mb_error *error)
{
    mb_renderer *renderer = mb_renderer_create(recording, look, error);
    const uint8_t *pixels = renderer ? mb_render_frame(renderer, film_time, error) : NULL;
    uint8_t *copy = g_memdup2(pixels, 3UL * look->width * look->height);
    mb_renderer_destroy(renderer);
    return copy;
}

bool mb_write_still(const mb_production *production, double film_time, mb_mark mark,
                    const char *path, mb_error *error)
{
    const mb_render_options *look = &production->look;
    g_autofree uint8_t *pixels = draw_alone(production->recording, look, film_time, error);
    if (!pixels)
        return false;
    mb_titles_lay(&production->titles, film_time, pixels);
    return mb_png_write_frame(pixels, look->width, look->height, mark.text, path, error);
}

bool mb_write_cover(const mb_production *production, mb_mark mark, const char *path,
                    mb_error *error)
{
    const mb_render_options *look = &production->look;
    double last = mb_frame_time(production, mb_production_frames(production) - 1);
    g_autofree uint8_t *pixels = draw_alone(production->recording, look,
                                            fmin(production->episode.film.cover_time, last), error);
    if (!pixels)
        return false;
    mb_titles_lay(&production->titles, 0, pixels);
    return mb_png_write_frame(pixels, look->width, look->height, mark.text, path, error);
}

bool mb_write_close_up(const char *out, mb_bounds place, mb_run run, const char *path,
                       mb_error *error)
{
    mb_recording *recording = mb_recording_open(out, error);
    if (!recording)
        return false;
    mb_camera camera = mb_camera_close_up(recording, place, 1);
    mb_render_options look = {.width = CLOSE_UP_SIDE,
                              .height = CLOSE_UP_SIDE,
                              .quality = MB_QUALITY_DRAFT,
                              .workers = run.workers,
                              .camera = &camera};
    g_autofree uint8_t *pixels =
        draw_alone(recording, &look, mb_recording_duration(recording), error);
    mb_recording_close(recording);
    return pixels &&
           mb_png_write_frame(pixels, look.width, look.height, MB_MARK_START, path, error);
}
