#include "derby/paint/race_sound.h"

#include "sound/sound.h"

// Metres for each board unit, as far as loudness goes.
#define METRES 0.25f

typedef struct {
    const mb_broadcast *broadcast;
    GArray *hits, *rubs;
} ear;

// The kernel runs ahead of the show by less than a step, so the last frame's clock places a touch.
static void touched(void *context, const mb_touch *touch)
{
    ear *listener = context;
    const mb_broadcast *broadcast = listener->broadcast;
    const mb_show *show = broadcast->show;
    float heard = mb_show_heard(show, touch->at);
    if (heard <= 0)
        return;
    int step = mb_race_standing(show->race)->steps;
    double since = ((double)step / MB_RACE_HZ - show->drawn_time) / mb_show_pace(show);
    double time = (broadcast->frame - 1.0) / broadcast->options.fps +
                  CLAMP(since, 0, 1.0 / broadcast->options.fps);
    mb_vec3 position = MB_VEC3(touch->at.x, -touch->at.y, 0) * METRES;
    mb_material material = mb_touch_material(broadcast->options.art, touch->segment);
    const mb_disc *disc = &show->after[touch->marble];
    float rolling = mb_xy_length(MB_XY(disc->vx, disc->vy)) * METRES;
    if (touch->speed * METRES * heard > MB_HIT_SPEED)
        g_array_append_vals(
            listener->hits,
            &(mb_hit){position, time, touch->speed * METRES * heard, {MB_MARBLE, material}}, 1);
    else if (material != MB_MARBLE && rolling > MB_RUB_SPEED &&
             step % (MB_RACE_HZ / MB_RUB_RATE) == 0)
        g_array_append_vals(listener->rubs, &(mb_rub){position, time, rolling, heard, material}, 1);
}

bool mb_race_sound_write(mb_broadcast *broadcast, const char *path, mb_error *error)
{
    g_autoptr(GArray) hits = g_array_new(FALSE, FALSE, sizeof(mb_hit));
    g_autoptr(GArray) rubs = g_array_new(FALSE, FALSE, sizeof(mb_rub));
    mb_race_watch(broadcast->show->race, touched, &(ear){broadcast, hits, rubs});
    while (mb_broadcast_advance(broadcast)) {
    }
    mb_race_watch(broadcast->show->race, NULL, NULL);
    mb_sound_options options = {
        .hits = (mb_hit *)hits->data,
        .hit_count = hits->len,
        .rubs = (mb_rub *)rubs->data,
        .rub_count = rubs->len,
        .length = mb_broadcast_seconds(broadcast),
        .right = MB_BOARD_WIDTH * METRES,
        .workers = broadcast->options.run.workers,
        .progress = broadcast->options.run.progress,
    };
    return mb_sound_write(&options, path, error);
}
