// What the user has asked to see.
#pragma once

#include "preview/take.h"

typedef struct {
    mb_take *take;
    double now;  // on the wall clock, s
    double time; // film time
    bool playing;
    bool held;     // the timeline is being dragged, which stops the clock
    bool traced;   // by the path tracer; else draft
    bool orbiting; // `shot` stands in for the film's camera
    mb_shot shot;
    char *problem; // shown until it is put right; NULL for none
    char *note;    // shown for a while; NULL for none
    double noted;  // when
} mb_player;

void mb_player_destroy(mb_player *player);
// Moves the clock on. The film stops at its end.
void mb_player_tick(mb_player *player, double now);
// Goes to the nearest frame that the film has.
void mb_player_seek(mb_player *player, double film_time);
// From the end, it plays from the start.
void mb_player_play_or_pause(mb_player *player);
// Takes over a newer take, and keeps its place in the film.
void mb_player_retake(mb_player *player, mb_take *take);
void mb_player_note(mb_player *player, const char *text);

int mb_player_frame(const mb_player *player);
mb_shot mb_player_shot(const mb_player *player, int frame);

static inline bool mb_player_runs(const mb_player *player)
{
    return player->playing && !player->held;
}

static inline int mb_player_last_frame(const mb_player *player)
{
    return mb_production_frames(player->take->production) - 1;
}

static inline int mb_player_fps(const mb_player *player)
{
    return player->take->production->camera.clock.fps;
}
