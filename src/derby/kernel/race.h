// A race: discs against a board's segments at 120 Hz. It is a pure function of the library and
// the setup, with the same bits on every processor and in WebAssembly.
#pragma once

#include "derby/board/board.h"

enum {
    MB_KERNEL_VERSION = 1, // goes up whenever a race's bits change
    MB_RACE_HZ = 120,
    MB_RACE_MIN_MARBLES = 2,
    MB_RACE_DEFAULT_MARBLES = 6,
    MB_RACE_MAX_MARBLES = 500,
    MB_RACES_TOGETHER = 4,
    // No race is longer. One with a stuck marble is given up by then, and has no result.
    MB_RACE_MAX_STEPS = 600 * MB_RACE_HZ,
};

// The bet families. Each gives a seed a different race.
typedef enum {
    MB_MODE_WIN,
    MB_MODE_PLACE,
    MB_MODE_EXACTA,
    MB_MODE_COUNT,
} mb_mode;

extern const char *const mb_mode_names[MB_MODE_COUNT + 1]; // ends with NULL

typedef struct {
    uint64_t seed;
    mb_mode mode;
    int marbles; // 0 for the default
} mb_race_setup;

// Marbles are numbered from 0 by entrant, wherever the seed starts them.
typedef struct {
    float x, y;
    float vx, vy; // units a second
    float roll;   // radians turned since the start, clockwise as seen
    bool gone;    // it has left by the bottom; the other fields then mean nothing
} mb_disc;

// What a marble can touch, besides a segment of the library.
enum {
    MB_TOUCH_LEFT_RAIL = -1,
    MB_TOUCH_RIGHT_RAIL = -2,
    MB_TOUCH_MARBLE = -3,
};

// A rolling marble makes one at every step, with a speed under about 0.3. Faster ones are hits.
typedef struct {
    int marble;
    int segment; // index in the library, or MB_TOUCH_...
    int side;    // of a segment: 1 or -1; see mb_segment
    int other;   // the second marble of MB_TOUCH_MARBLE
    mb_point at;
    float speed; // of approach along the normal, units a second
} mb_touch;

typedef struct {
    mb_race_setup setup; // with the default filled in
    int steps;
    int finished;                      // how many have crossed the line
    int order[MB_RACE_MAX_MARBLES];    // the first `finished` marbles, winner first
    double times[MB_RACE_MAX_MARBLES]; // s: the instant at which each of `order` crossed
    uint64_t hash;                     // of the state of each marble as it crossed
} mb_race_result;

typedef struct mb_race mb_race;

// The library must outlive the race.
mb_race *mb_race_create(const mb_library *library, mb_race_setup setup, mb_error *error);
void mb_race_destroy(mb_race *race);
// Starts again with as many marbles, and allocates nothing.
void mb_race_restart(mb_race *race, uint64_t seed, mb_mode mode);
// Puts `to` where `from` is. Both have the same library and as many marbles; watchers stay.
void mb_race_copy(mb_race *to, const mb_race *from);

// False, with nothing done, once every marble is gone or the rest are stuck.
bool mb_race_step(mb_race *race);
// Steps to the end. Fails, naming the module, if a marble is stuck.
bool mb_race_run(mb_race *race, mb_error *error);
// The same for several races of as many marbles, on one thread. One small race leaves the processor
// waiting on its own results, so MB_RACES_TOGETHER of them take much less time together than in
// turn.
bool mb_race_run_together(mb_race *const *races, int count, mb_error *error);

// These pointers last as long as the race, and follow it as it steps or restarts.
const mb_board *mb_race_board(const mb_race *race);
const mb_race_result *mb_race_standing(const mb_race *race);
// Fills one disc for each marble.
void mb_race_discs(const mb_race *race, mb_disc *discs);

// Has `touched` called during each step. Watching changes nothing in the race.
typedef void mb_touch_handler(void *context, const mb_touch *touch);
void mb_race_watch(mb_race *race, mb_touch_handler *touched, void *context);
