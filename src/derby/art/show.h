// A race as it is watched: where the marbles are at any time, who leads, and the frame that shows
// it. A video and a page differ only in what paints the display list.
#pragma once

#include "base/material.h"
#include "derby/art/sprite.h"
#include "derby/art/view.h"
#include "derby/kernel/race.h"

// The marble that a host asks for when it has picked none.
#define MB_NO_MARBLE (-1)

typedef struct {
    // The host may set these two at any time.
    mb_marble_look look;
    float name_width; // of its name as MB_DRAW_TEXT draws it, in ems; 0 for no label

    int32_t person; // known by the number of their first marble
    int32_t place;  // now, from 0
    int32_t gone;   // it has left by the bottom
    float x, y, roll;
} mb_runner;

typedef struct {
    mb_xy offset; // from its marble, in ems
    float opacity;
    int slot;
} mb_label;

typedef struct {
    // Eased in two stages, so that the camera never starts or stops with a jolt. Each is x and y of
    // the middle of the uncovered screen, and the zoom.
    mb_vec3 aim, now;
} mb_follow;

typedef struct {
    int32_t count;
    int32_t finished;                     // how many have crossed the line by `time`
    int32_t picked;                       // the host's: always labelled, and followed; or none
    int32_t ranking[MB_RACE_MAX_MARBLES]; // marbles from first to last, by finish and then by depth
    mb_runner runners[MB_RACE_MAX_MARBLES];
    double time;        // s of the race
    mb_display display; // the last frame
    mb_view view;       // and where it looked

    mb_race *race;
    mb_tower tower;
    mb_disc before[MB_RACE_MAX_MARBLES], after[MB_RACE_MAX_MARBLES]; // the steps around `time`
    mb_follow camera;
    mb_label labels[MB_RACE_MAX_MARBLES];
    double drawn_time; // of the last frame
} mb_show;

// The art must outlive the show.
mb_show *mb_show_create(const mb_art *art, mb_race_setup setup, mb_error *error);
void mb_show_destroy(mb_show *show);

// `names` has one for each marble. Marbles with one name are one person's, and look alike.
void mb_show_name_marbles(mb_show *show, const char *const *names);
// Lists each person's best marble, the leader's first, and returns the number of people.
int mb_show_standings(const mb_show *show, int marbles[MB_RACE_MAX_MARBLES]);

static inline bool mb_show_has_finished(const mb_show *show, int marble)
{
    return show->runners[marble].place < show->finished;
}

// Moves to any time, forward or back, by stepping the kernel; between steps it interpolates. How
// it is called cannot change the race. For sound, watch `race` with mb_race_watch.
void mb_show_seek(mb_show *show, double time);
// The speed at which to play now: 1, falling to slow motion as the winner nears the line.
float mb_show_pace(const mb_show *show);
// Eases the camera and the labels over the race time since the last call, and fills `view`.
void mb_show_aim(mb_show *show, const mb_screen *screen);
// Aims, and fills `display`. False if memory ran out.
bool mb_show_draw(mb_show *show, const mb_screen *screen);
// Adds a track from start to finish along the box's longer side, with a dot for each marble.
void mb_show_minimap(mb_show *show, mb_box box);

// For sound: how much of a touch is heard, from 1 in the frame to 0 a little beyond it; and what a
// segment of an mb_touch sounds like.
float mb_show_heard(const mb_show *show, mb_point at);
mb_material mb_touch_material(const mb_art *art, int segment);

// The parts of aiming and drawing. `elapsed` is in s, and infinite for a cut.
void mb_follow_race(mb_show *show, const mb_screen *screen, float elapsed);
void mb_place_labels(mb_show *show, float elapsed);
void mb_display_labels(mb_show *show);

// The share of the way to its goal that an eased value moves.
static inline float mb_ease(float elapsed, float lag)
{
    return 1 - lag / (lag + elapsed);
}
