#include "derby/art/show.h"

#include <stdlib.h>
#include <string.h>

#define SLOW_MOTION 0.25f
// Any further off, a marble's shadow looks like another marble.
#define MARBLE_SHADOW (MB_SHADOW * 0.4f)
#define MOST_SHADOWS 64  // in a larger crowd they only muddy it
#define EARSHOT 2.0f     // board units beyond the frame
#define LONGEST_EASE 1.0 // s; a longer jump in time is a cut

static void start_over(mb_show *show)
{
    mb_race_setup setup = mb_race_standing(show->race)->setup;
    mb_race_restart(show->race, setup.seed, setup.mode);
    mb_race_discs(show->race, show->before);
    mb_race_discs(show->race, show->after);
}

mb_show *mb_show_create(const mb_art *art, mb_race_setup setup, mb_error *error)
{
    mb_show *show = calloc(1, sizeof *show);
    if (!(show || mb_out_of_memory(error)) ||
        !(show->race = mb_race_create(art->library, setup, error))) {
        free(show);
        return NULL;
    }
    show->count = mb_race_standing(show->race)->setup.marbles;
    show->picked = MB_NO_MARBLE;
    show->tower = mb_board_tower(art, mb_race_board(show->race));
    show->drawn_time = -INFINITY;
    for (int i = 0; i < show->count; i++) {
        show->runners[i].look = mb_default_look(i);
        show->runners[i].person = show->ranking[i] = i;
    }
    start_over(show);
    mb_show_seek(show, 0);
    return show;
}

void mb_show_destroy(mb_show *show)
{
    if (!show)
        return;
    mb_race_destroy(show->race);
    mb_display_free(&show->display);
    free(show);
}

static bool is_ahead(const mb_runner *runners, int a, int b)
{
    return runners[a].place != runners[b].place ? runners[a].place < runners[b].place
           : runners[a].y != runners[b].y       ? runners[a].y > runners[b].y
                                                : a < b;
}

// The ranking changes little from frame to frame, which suits an insertion sort.
static void rank(mb_show *show)
{
    const mb_race_result *result = mb_race_standing(show->race);
    for (int i = 0; i < show->count; i++)
        show->runners[i].place = show->count;
    int place = 0;
    for (; place < result->finished && result->times[place] <= show->time; place++)
        show->runners[result->order[place]].place = place;
    show->finished = place;
    for (int i = 1; i < show->count; i++) {
        int marble = show->ranking[i], at = i;
        for (; at > 0 && is_ahead(show->runners, marble, show->ranking[at - 1]); at--)
            show->ranking[at] = show->ranking[at - 1];
        show->ranking[at] = marble;
    }
    for (int i = 0; i < show->count; i++)
        show->runners[show->ranking[i]].place = i;
}

void mb_show_seek(mb_show *show, double time)
{
    const mb_race_result *result = mb_race_standing(show->race);
    show->time = time > 0 ? fmin(time, (double)MB_RACE_MAX_STEPS / MB_RACE_HZ) : 0;
    int wanted = (int)ceil(show->time * MB_RACE_HZ);
    if (wanted < result->steps)
        start_over(show);
    if (wanted > result->steps) {
        while (result->steps + 1 < wanted && mb_race_step(show->race)) {
        }
        mb_race_discs(show->race, show->before);
        mb_race_step(show->race);
        mb_race_discs(show->race, show->after);
    }
    float back = (float)(wanted - show->time * MB_RACE_HZ);
    for (int i = 0; i < show->count; i++) {
        const mb_disc *before = &show->before[i], *after = &show->after[i];
        mb_runner *runner = &show->runners[i];
        runner->gone = after->gone;
        runner->x = after->gone ? 0 : after->x + (before->x - after->x) * back;
        runner->y = after->gone ? show->tower.bottom : after->y + (before->y - after->y) * back;
        runner->roll = after->gone ? 0 : after->roll + (before->roll - after->roll) * back;
    }
    rank(show);
}

float mb_show_pace(const mb_show *show)
{
    float past = show->runners[show->ranking[0]].y - show->tower.finish;
    float away = past < 0 ? (-past - 1.5f) / 3 : (past - 2) / 3.5f;
    return SLOW_MOTION + (1 - SLOW_MOTION) * mb_clamp(away, 0, 1);
}

void mb_show_aim(mb_show *show, const mb_screen *screen)
{
    double elapsed = show->time - show->drawn_time;
    if (elapsed < 0 || elapsed > LONGEST_EASE || screen->width != show->view.screen.width ||
        screen->height != show->view.screen.height)
        elapsed = INFINITY;
    show->drawn_time = show->time;
    mb_follow_race(show, screen, (float)elapsed);
    mb_place_labels(show, (float)elapsed);
}

typedef enum {
    SHADOWS,
    UNLABELLED,
    LABELLED, // no label may hide these
} marble_pass;

// Leaders are drawn last. Marbles fade as they near the bottom, where the kernel drops them.
static void display_marbles(mb_show *show, marble_pass pass)
{
    const mb_view *view = &show->view;
    float radius = MB_DISC_RADIUS * view->scale;
    mb_box screen = {0, MB_XY(view->screen.width, view->screen.height)};
    mb_rgba shadow = mb_tower_tones(&show->tower, view, 0).shadow;
    for (int place = show->count - 1; place >= 0; place--) {
        int marble = show->ranking[place];
        const mb_runner *runner = &show->runners[marble];
        mb_xy centre = mb_view_pixel(view, MB_XY(runner->x, runner->y) +
                                               (pass == SHADOWS ? MARBLE_SHADOW : 0));
        float opacity = mb_min(show->tower.bottom - runner->y, 1);
        if (opacity <= 0 || !mb_boxes_meet(screen, (mb_box){centre, centre}, radius))
            continue;
        if (pass == SHADOWS)
            mb_display_disc(&show->display, centre, radius * opacity, shadow);
        else if ((pass == LABELLED) == (show->labels[marble].opacity > 0))
            mb_display_marble(&show->display, runner->look, centre, radius, runner->roll, opacity);
    }
}

bool mb_show_draw(mb_show *show, const mb_screen *screen)
{
    mb_show_aim(show, screen);
    mb_display_clear(&show->display);
    mb_display_sky(&show->display, &show->tower, &show->view, (float)show->time);
    mb_display_back_wall(&show->display, &show->tower, &show->view);
    if (!screen->transparent && show->count <= MOST_SHADOWS)
        display_marbles(show, SHADOWS);
    mb_display_tower(&show->display, &show->tower, &show->view);
    display_marbles(show, UNLABELLED);
    mb_display_labels(show);
    display_marbles(show, LABELLED);
    return !show->display.incomplete;
}

void mb_show_minimap(mb_show *show, mb_box box)
{
    mb_xy size = box.high - box.low;
    float radius = mb_min(size.x, size.y) / 2;
    mb_xy start = box.low + radius, run = size - 2 * radius;
    mb_rgba ink = mb_tower_tones(&show->tower, &show->view, 0).ink;
    mb_display_box(&show->display, (mb_box){start - radius / 4, start + run + radius / 4}, radius,
                   mb_rgba_fade(ink, 0.2f));
    mb_xy last_dot = INFINITY;
    for (int place = show->count - 1; place >= 0; place--) {
        const mb_runner *runner = &show->runners[show->ranking[place]];
        mb_xy centre = start + run * mb_clamp(runner->y / show->tower.finish, 0, 1);
        if (place < MB_RACE_DEFAULT_MARBLES || show->ranking[place] == show->picked) {
            mb_display_marble(&show->display, runner->look, centre, radius, 0, 1);
        } else if (mb_xy_length(centre - last_dot) > radius / 2) {
            mb_display_box(&show->display, (mb_box){centre - radius / 2.5f, centre + radius / 2.5f},
                           radius, mb_look_color(runner->look));
            last_dot = centre;
        }
    }
}

float mb_show_heard(const mb_show *show, mb_point at)
{
    const mb_view *view = &show->view;
    float y = mb_view_pixel(view, mb_xy_of(at)).y;
    float inside = mb_min(y - view->screen.covered, view->screen.height - y) / view->scale;
    return mb_clamp(1 + inside / EARSHOT, 0, 1);
}

mb_material mb_touch_material(const mb_art *art, int segment)
{
    return segment == MB_TOUCH_MARBLE                ? MB_MARBLE
           : segment < 0                             ? MB_GLASS
           : art->sections[segment].side == MB_PLATE ? MB_BRASS
                                                     : MB_WALNUT;
}
