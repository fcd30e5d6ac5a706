// One step: fall, marbles against marbles, marbles against walls, the finish line. Walls come
// last, so a step ends with no marble inside one, even at the bottom of a heap.
#include "derby/kernel/walls.h"

enum {
    MOST_WALL_PASSES = 16, // a sharp corner takes many
    SMALL_FIELD = 6,       // marbles; the step is compiled once more for up to this many
};

MB_INLINE void fall(mb_race *race, int first)
{
    const float drag = MB_RACE_GRAVITY * MB_RACE_STEP /
                       (MB_TERMINAL_SPEED * MB_TERMINAL_SPEED * MB_TERMINAL_SPEED);
    floats vx = LANES(race->vx[first]), vy = LANES(race->vy[first]);
    floats kept = 1 - drag * (vx * vx + vy * vy);
    LANES(race->vx[first]) = vx = vx * kept;
    LANES(race->vy[first]) = vy = vy * kept + LANES(race->weight[first]);
    LANES(race->last_y[first]) = LANES(race->y[first]);
    LANES(race->x[first]) += vx * MB_RACE_STEP;
    LANES(race->y[first]) += vy * MB_RACE_STEP;
    LANES(race->rolled[first]) += LANES(race->spin[first]);
}

// The 15 pairs among six marbles, in two sets of lanes.
MB_INLINE bool any_of_six_touch(const mb_race *race)
{
    floats x = LANES(race->x[0]), y = LANES(race->y[0]);
    floats dx[] = {x.s01230123 - x.s44445555, x.s01230144 - x.s12302355};
    floats dy[] = {y.s01230123 - y.s44445555, y.s01230144 - y.s12302355};
    return lane_bits(mb_min8(dx[0] * dx[0] + dy[0] * dy[0], dx[1] * dx[1] + dy[1] * dy[1]) <
                     4 * MB_DISC_RADIUS * MB_DISC_RADIUS);
}

static __attribute__((noinline)) void bounce_out_of_corners(mb_race *race, int first)
{
    for (int pass = 1; pass < MOST_WALL_PASSES && may_be_in_corner(race, first); pass++) {
        find_cells(race, first);
        find_lists(race, first, MB_LANES);
        fetch_walls(race, first, MB_LANES);
        find_nearest(race, first, MB_LANES);
        push_out(race, first);
        bounce(race, first);
    }
}

MB_INLINE void end_step(mb_race *race, int slot_count)
{
    ints arrived = 0;
    for (int first = 0; first < slot_count; first += MB_LANES) {
        if (may_be_in_corner(race, first))
            bounce_out_of_corners(race, first);
        arrived |= LANES(race->y[first]) >= LANES(race->goal[first]);
    }
    if (lane_bits(arrived))
        mb_reach_goals(race);
    race->result.steps++;
}

// Each stage is short and runs for all marbles before the next, so the processor can overlap them.
#define FOR_ALL(stage)                                             \
    for (int i = 0; i < count; i++)                                \
        for (int first = 0; first < slot_count; first += MB_LANES) \
    stage

// Only the first `used` lanes of each eight look for walls.
MB_INLINE void step(mb_race *const *races, int count, int slot_count, int used)
{
    FOR_ALL(fall(races[i], first));
    for (int i = 0; i < count; i++)
        if (used > SMALL_FIELD || any_of_six_touch(races[i]))
            MB_ISA_NAME(mb_collide_marbles)(races[i]);
    FOR_ALL(find_cells(races[i], first));
    FOR_ALL(find_lists(races[i], first, used));
    FOR_ALL(fetch_walls(races[i], first, used));
    FOR_ALL(find_nearest(races[i], first, used));
    FOR_ALL(push_out(races[i], first));
    FOR_ALL(bounce(races[i], first));
    for (int i = 0; i < count; i++)
        end_step(races[i], slot_count);
}

void MB_ISA_NAME(mb_step_races)(mb_race *const *races, int count)
{
    if (races[0]->result.setup.marbles <= SMALL_FIELD)
        step(races, count, MB_LANES, SMALL_FIELD);
    else
        step(races, count, races[0]->slot_count, MB_LANES);
}
