#include "derby/paint/broadcast.h"

#include <inttypes.h>

#define LONGEST_WAIT 8.0 // s for stragglers, once the winners are in
#define PAUSE 1.3        // s between the last of them and the result
#define RESULT_SECONDS 4.5

static void name_marbles(mb_broadcast *broadcast)
{
    const char *const *names = broadcast->options.names;
    mb_show *show = broadcast->show;
    mb_show_name_marbles(show, names);
    for (int marble = 0; marble < show->count; marble++) {
        show->runners[marble].name_width = mb_painter_text_width(broadcast->painter, names[marble]);
        g_ptr_array_add(broadcast->texts, g_strdup(names[marble]));
    }
}

static bool learn_result(mb_broadcast *broadcast, mb_error *error)
{
    const mb_race_video_options *options = &broadcast->options;
    mb_show *show = broadcast->show;
    if (!mb_race_run(show->race, error))
        return false;
    mb_show_seek(show, INFINITY);
    const mb_race_result *result = mb_race_standing(show->race);
    int best[MB_RACE_MAX_MARBLES], people = mb_show_standings(show, best);
    double decided = 0;
    for (int place = 0; place < people; place++) {
        double time = result->times[show->runners[best[place]].place];
        if (place < options->winners)
            decided = time;
        if (place < MB_MAX_RESULTS)
            broadcast->results[broadcast->result_count++] = (mb_finisher){best[place], time};
    }
    double listed = broadcast->results[broadcast->result_count - 1].time;
    broadcast->result_time = CLAMP(listed, decided, decided + LONGEST_WAIT) + PAUSE;
    broadcast->footnote =
        options->footnote
            ? g_strdup(options->footnote)
            : g_strdup_printf("seed %" PRIu64 "  ·  %s  ·  hash %016" PRIx64, options->setup.seed,
                              mb_mode_names[options->setup.mode], result->hash);
    mb_show_seek(show, 0);
    return true;
}

mb_broadcast *mb_broadcast_create(const mb_race_video_options *options, mb_error *error)
{
    mb_broadcast *broadcast = g_new0(mb_broadcast, 1);
    mb_race_video_options *own = &broadcast->options;
    *own = *options;
    own->fps = own->fps ? own->fps : 30;
    own->winners = MAX(own->winners, 1);
    own->title = own->title ? own->title : "Marble Derby";
    own->width = own->width ? own->width : 1080;
    own->height = own->height ? own->height : 1920;
    broadcast->unit = MIN(own->width / 1080.f, own->height / 1500.f);
    broadcast->screen = (mb_screen){own->width, own->height, mb_standings_height(broadcast->unit),
                                    .theme = own->theme};
    broadcast->painter = mb_painter_create();
    broadcast->texts = g_ptr_array_new_with_free_func(g_free);
    broadcast->show = mb_show_create(own->art, own->setup, error);
    if (broadcast->show)
        name_marbles(broadcast);
    if (!broadcast->show || !learn_result(broadcast, error)) {
        mb_broadcast_destroy(broadcast);
        return NULL;
    }
    mb_show_aim(broadcast->show, &broadcast->screen);
    mb_standings_update(&broadcast->standings, broadcast->show, 0);
    return broadcast;
}

void mb_broadcast_destroy(mb_broadcast *broadcast)
{
    if (!broadcast)
        return;
    mb_show_destroy(broadcast->show);
    mb_painter_destroy(broadcast->painter);
    g_ptr_array_unref(broadcast->texts);
    g_free(broadcast->footnote);
    g_free(broadcast);
}

bool mb_broadcast_advance(mb_broadcast *broadcast)
{
    mb_show *show = broadcast->show;
    broadcast->frame++;
    if (mb_broadcast_seconds(broadcast) > MB_COUNTDOWN)
        mb_show_seek(show, show->time + (double)mb_show_pace(show) / broadcast->options.fps);
    mb_show_aim(show, &broadcast->screen);
    mb_standings_update(&broadcast->standings, show, mb_broadcast_seconds(broadcast));
    if (!broadcast->won_frame && show->finished)
        broadcast->won_frame = broadcast->frame;
    if (!broadcast->result_frame && show->time >= broadcast->result_time)
        broadcast->result_frame = broadcast->frame;
    return !broadcast->result_frame ||
           broadcast->frame < broadcast->result_frame + RESULT_SECONDS * broadcast->options.fps;
}

bool mb_broadcast_paint(mb_broadcast *broadcast, cairo_t *cairo, mb_error *error)
{
    mb_show_draw(broadcast->show, &broadcast->screen);
    g_ptr_array_set_size(broadcast->texts, broadcast->show->count);
    mb_display_captions(broadcast);
    return mb_painter_paint(broadcast->painter, cairo, &broadcast->show->display,
                            (const char *const *)broadcast->texts->pdata, error);
}
