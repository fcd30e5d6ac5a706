#include "preview/reel.h"

#include <string.h>

enum {
    // Pictures drawn before their time make up for a slow one.
    PICTURES_AHEAD = 5,
    MOST_SAMPLES = 512, // a pixel, after which the path tracer rests
};
// A sharp picture holds up the next, so it waits until the user has stopped for this long.
#define SETTLING_SECONDS 0.2

void mb_reel_create(mb_reel *reel)
{
    *reel = (mb_reel){.easel = mb_easel_create()};
}

void mb_reel_destroy(mb_reel *reel)
{
    mb_easel_destroy(reel->easel);
    g_queue_clear_full(&reel->waiting, (GDestroyNotify)mb_sketch_destroy);
    mb_sketch_destroy(reel->shown);
    mb_take_release(reel->asked.take);
}

static mb_live_view view_of(const mb_player *player, int frame, mb_size size)
{
    return (mb_live_view){.take = player->take,
                          .frame = frame,
                          .shot = mb_player_shot(player, frame),
                          .size = size,
                          .traced = player->traced,
                          .playing = mb_player_runs(player)};
}

static void ask(mb_reel *reel, mb_live_view view, mb_governor *asker)
{
    mb_take_hold(view.take);
    mb_take_release(reel->asked.take);
    reel->asked = view;
    reel->asker = asker;
    reel->drawing = true;
    mb_easel_start(reel->easel, view);
}

static void ask_quickly(mb_reel *reel, const mb_player *player, mb_live_view view)
{
    bool still = view.playing && mb_same_shot(view.shot, reel->asked.shot);
    mb_governor *governor = &reel->governors[view.traced][still];
    view.size = mb_governor_size(governor, view.size);
    view.hasty = true;
    reel->changed = player->now;
    ask(reel, view, governor);
}

// From one picture to the next, in the film's frames.
static int stride(const mb_player *player)
{
    return mb_player_fps(player) / MB_LIVE_FPS;
}

// The last frame that may be drawn by now. The user's own camera must not lag behind the mouse.
static int horizon(const mb_player *player)
{
    return mb_player_frame(player) + (player->orbiting ? 2 : PICTURES_AHEAD) * stride(player);
}

static void ask_playing(mb_reel *reel, const mb_player *player, mb_size full)
{
    int next = mb_player_frame(player) + stride(player);
    if (reel->asked.playing && reel->asked.frame <= horizon(player))
        next = MAX(next, reel->asked.frame + stride(player));
    if (next <= MIN(horizon(player), mb_player_last_frame(player)))
        ask_quickly(reel, player, view_of(player, next, full));
}

static void ask_paused(mb_reel *reel, const mb_player *player, mb_size full)
{
    mb_live_view view = view_of(player, mb_player_frame(player), full), asked = reel->asked;
    if (asked.playing || asked.take != view.take || asked.frame != view.frame ||
        asked.traced != view.traced || !mb_same_shot(asked.shot, view.shot)) {
        ask_quickly(reel, player, view);
        return;
    }
    view.round = !asked.hasty && memcmp(&asked.size, &full, sizeof full) == 0 ? asked.round + 1 : 0;
    int rounds = view.traced ? MOST_SAMPLES / MB_SAMPLES_A_ROUND : 1;
    if (view.round < rounds && player->now - reel->changed >= SETTLING_SECONDS)
        ask(reel, view, NULL);
}

static bool collect(mb_reel *reel, mb_size full, mb_error *error)
{
    mb_sketch *sketch = mb_easel_collect(reel->easel);
    if (!sketch)
        return true;
    reel->drawing = false;
    g_queue_push_tail(&reel->waiting, sketch);
    if (reel->asker)
        mb_governor_learn(reel->asker, full, sketch->seconds);
    if (!sketch->pixels)
        *error = sketch->error;
    return sketch->pixels;
}

static bool show_due(mb_reel *reel, const mb_player *player)
{
    bool fresh = false;
    for (mb_sketch *next; (next = g_queue_peek_head(&reel->waiting));) {
        mb_live_view view = next->view;
        bool early = view.playing && view.frame > mb_player_frame(player);
        bool coming = mb_player_runs(player) &&
                      view.frame <= mb_player_frame(player) + PICTURES_AHEAD * stride(player);
        if (early && coming)
            break;
        g_queue_pop_head(&reel->waiting);
        mb_sketch_destroy(early ? next : reel->shown);
        reel->shown = early ? reel->shown : next;
        fresh |= !early;
    }
    return fresh;
}

bool mb_reel_turn(mb_reel *reel, const mb_player *player, mb_size full, bool *fresh,
                  mb_error *error)
{
    if (!collect(reel, full, error))
        return false;
    if (!reel->drawing)
        (mb_player_runs(player) ? ask_playing : ask_paused)(reel, player, full);
    *fresh = show_due(reel, player);
    return true;
}
