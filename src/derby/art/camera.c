// The camera keeps the leader a little below the middle, draws back to keep the chasers in the
// frame, and closes in on a tight pack and on the finish.
#include "derby/art/show.h"

// What a zoom of 1 shows at least, in board units.
#define FRAME_WIDTH 13.5f
#define FRAME_HEIGHT 16.0f
#define MIDDLE ((MB_BOARD_WIDTH + MB_RECEDE.x) / 2)
#define WIDEST_ZOOM 0.85f
#define CLOSEST_ZOOM 1.22f
#define FINISH_ZOOM 1.45f
#define LINGER 0.9 // s at the line after a marble crosses it

// In s, for each of the two stages of easing.
#define PAN_LAG 0.45f
#define DESCENT_LAG 0.2f
#define ZOOM_LAG 0.7f

// The place of the marble to follow: the pick, or else the best that has yet to finish.
static int followed_place(const mb_show *show)
{
    if (show->picked != MB_NO_MARBLE && !mb_show_has_finished(show, show->picked))
        return show->runners[show->picked].place;
    const double *times = mb_race_standing(show->race)->times;
    bool linger = show->finished > 0 && show->time - times[show->finished - 1] < LINGER;
    return linger || show->finished == show->count ? show->finished - 1 : show->finished;
}

// `frame` is what a zoom of 1 shows.
static mb_vec3 choose_shot(const mb_show *show, int place, mb_xy frame)
{
    const mb_runner *lead = &show->runners[show->ranking[place]];
    float front = mb_min(lead->y, show->tower.finish), back = front;
    float left = lead->x, right = lead->x;
    bool finishing =
        show->tower.finish - front < 14 && (show->finished == 0 || mb_show_pace(show) < 1);
    int pack = finishing ? 3 : 4 + show->count / 20;
    for (int i = place; i < show->count && i < place + pack; i++) {
        const mb_runner *chaser = &show->runners[show->ranking[i]];
        // One who is too far behind to be shown is let go gradually.
        float gap = front - chaser->y, reach = finishing ? 8 : frame.y / WIDEST_ZOOM - 7;
        back = mb_min(back, front - mb_min(gap, 2 * reach - gap));
        if (gap < frame.y / 2 && !chaser->gone) {
            left = mb_min(left, chaser->x);
            right = mb_max(right, chaser->x);
        }
    }

    // Only the finish is worth cropping the rails for.
    float width = finishing ? mb_min(right - left + 7, MB_BOARD_WIDTH) : MB_BOARD_WIDTH + 0.3f;
    float zoom = mb_min(frame.y / (front - back + 10), frame.x / width);
    zoom = mb_clamp(zoom, WIDEST_ZOOM, finishing ? FINISH_ZOOM : CLOSEST_ZOOM);
    if (front < 2 || (place < show->finished && !finishing))
        zoom = mb_min(zoom, 1);
    // Aiming ahead by the lag keeps a falling leader from running to the bottom of the frame.
    float ahead = lead->gone ? 0 : show->after[show->ranking[place]].vy * 1.5f * DESCENT_LAG;
    float half = frame.y / zoom / 2;
    float y = front + ahead - mb_clamp((front - back) / 2, 0.12f * half, half - 6);
    y = mb_min(mb_max(y, show->tower.top + half - 2), show->tower.bottom + 0.5f - half);
    return MB_VEC3((left + right) / 2, mb_min(y, front + half - 3), zoom);
}

void mb_follow_race(mb_show *show, const mb_screen *screen, float elapsed)
{
    mb_xy pixels = MB_XY(screen->width, mb_max(screen->height - screen->covered, 1));
    float fit = mb_min(pixels.x / FRAME_WIDTH, pixels.y / FRAME_HEIGHT);
    int place = followed_place(show);
    mb_vec3 shot = choose_shot(show, place, pixels / fit);
    mb_vec3 share = {mb_ease(elapsed, PAN_LAG), mb_ease(elapsed, DESCENT_LAG),
                     mb_ease(elapsed, ZOOM_LAG)};
    mb_follow *camera = &show->camera;
    camera->aim += (shot - camera->aim) * share;
    camera->now += (camera->aim - camera->now) * share;

    float scale = fit * (screen->calm ? 1 : camera->now.z);
    float half = pixels.x / scale / 2, x = show->runners[show->ranking[place]].x;
    // The followed marble pushes the frame along, and the rails stop it.
    x = show->runners[show->ranking[place]].gone
            ? camera->now.x
            : mb_clamp(camera->now.x, x - half + 0.6f, x + half - 0.6f);
    float slack = mb_max(MIDDLE - half, 0), pan = mb_clamp(x - MIDDLE, -slack, slack);
    mb_xy middle = MB_XY(pixels.x / 2, screen->covered + pixels.y / 2);
    show->view = (mb_view){*screen, middle - MB_XY(MIDDLE + pan, camera->now.y) * scale, scale};
}
