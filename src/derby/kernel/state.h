// What the kernel's files share. The physics knows marbles only by starting place, and the seed
// deals places to entrants, so no entrant can have an advantage.
#pragma once

#include "base/isa.h"
#include "derby/board/grid.h"
#include "derby/kernel/lanes.h"
#include "derby/kernel/physics.h"

enum {
    MB_RACE_SLOTS = (MB_RACE_MAX_MARBLES / MB_LANES + 1) * MB_LANES,
    MB_FETCHED_WALLS = MB_SHORTEST_WALL_LIST - 1, // few cells have more
    MB_RACE_MAX_PAIRS = 6 * MB_RACE_MAX_MARBLES,  // twice as many as touch in a tight heap
};

typedef struct {
    floats x, y, dx, dy; // a wall's start and extent
    floats inverse_length2;
} mb_wall_lanes;

typedef struct {
    floats x, y;      // from the nearest wall's nearest point to the marble
    floats distance2; // the square of that
    floats second2;   // the same for the next nearest wall
    ints entry;       // the nearest wall's place in its list
} mb_nearest_walls;

// What one stage of walls.h hands to the next.
typedef struct {
    _Alignas(ints) uint32_t rows[MB_LANES];
    uint32_t columns[MB_LANES];
    uint32_t lists[MB_LANES];              // where each marble's list starts in `near`
    mb_wall_lanes walls[MB_FETCHED_WALLS]; // the first of each list
    mb_nearest_walls nearest;
    floats nx, ny; // the normal
    ints cornered;
    bool more; // some list is longer
} mb_wall_work;

typedef void mb_step_function(mb_race *const *races, int count);

struct mb_race {
    // By starting place. Slots with no marble, or one that is gone, are parked below the board.
    _Alignas(32) float x[MB_RACE_SLOTS];
    float y[MB_RACE_SLOTS];
    float vx[MB_RACE_SLOTS], vy[MB_RACE_SLOTS];
    float spin[MB_RACE_SLOTS];   // units/s at the rim
    float rolled[MB_RACE_SLOTS]; // the sum of `spin` over the steps
    float weight[MB_RACE_SLOTS]; // units/s gained in a step; 0 when parked
    float last_y[MB_RACE_SLOTS]; // before this step
    float goal[MB_RACE_SLOTS];   // y of the finish, and then of the bottom
    int entrants[MB_RACE_SLOTS];

    mb_wall_work work[MB_RACE_SLOTS / MB_LANES];

    int last_step;  // where the race is given up, unless another marble finishes
    int slot_count; // whole lanes
    int present;    // marbles that are not gone
    uint16_t by_height[MB_RACE_MAX_MARBLES]; // their places, from the top down when last sorted

    mb_board board;
    mb_race_result result;

    // mb_race_copy stops here.
    quad *walls;           // start and extent of each wall of grid.h, on this board
    const uint32_t **rows; // the cells of each row of the tower, from one above it to one below
    float last_row;
    const uint16_t *near;

    mb_step_function *step;
    mb_touch_handler *touched;
    void *context;
};

// step.c: one step of each race. All have as many marbles.
mb_step_function MB_ISA_VARIANTS(mb_step_races);

// crowd.c
typedef void mb_collide_function(mb_race *race);
mb_collide_function MB_ISA_VARIANTS(mb_collide_marbles);

// finish.c
void mb_reach_goals(mb_race *race);
void mb_renew_patience(mb_race *race);
void mb_park(mb_race *race, int place);
