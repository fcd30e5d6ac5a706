// One step: fall, marbles against marbles, marbles against walls, the finish line. Walls come
// last, so a step ends with no marble inside one, even at the bottom of a heap.
#include "derby/board/grid.h"
#include "derby/kernel/state.h"

#define RADIUS2 (MB_DISC_RADIUS * MB_DISC_RADIUS)
#define WALL_SLACK 0.002f // how far inside a second wall a marble may be left

enum {
    MOST_WALL_PASSES = 16, // a sharp corner takes many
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

// Each of the first eight marbles against the other seven, as four rotations of the lanes.
MB_INLINE bool any_two_touch(const mb_race *race)
{
    floats x = LANES(race->x[0]), y = LANES(race->y[0]);
    floats dx[] = {x - x.s12345670, x - x.s23456701, x - x.s34567012, x - x.s45670123};
    floats dy[] = {y - y.s12345670, y - y.s23456701, y - y.s34567012, y - y.s45670123};
    ints touching = 0;
    for (int i = 0; i < 4; i++)
        touching |= dx[i] * dx[i] + dy[i] * dy[i] < 4 * RADIUS2;
    return lane_bits(touching);
}

MB_INLINE void find_cells(mb_race *race, int first)
{
    floats column = LANES(race->x[first]) * MB_CELLS_PER_UNIT;
    floats row = LANES(race->y[first]) * MB_CELLS_PER_UNIT + 1;
    *(ints *)&race->column[first] =
        __builtin_convertvector(clamped(column, 0, MB_GRID_COLUMNS - 1), ints);
    *(ints *)&race->row[first] = __builtin_convertvector(clamped(row, 0, race->last_row), ints);
}

MB_INLINE void find_lists(mb_race *race, int first)
{
    const uint32_t *const *rows = race->rows;
    const uint16_t *near = race->near;
#pragma clang loop unroll(full) vectorize(disable)
    for (int i = 0; i < MB_LANES; i++)
        race->lists[first + i] = near + rows[race->row[first + i]][race->column[first + i]];
}

MB_INLINE void try_walls(const quad rows[MB_LANES], int entry, floats x, floats y,
                         mb_nearest_walls *nearest)
{
    floats wall[4];
    transpose(rows, wall);
    x -= wall[0];
    y -= wall[1];
    floats along = (x * wall[2] + y * wall[3]) / (wall[2] * wall[2] + wall[3] * wall[3]);
    along = clamped(along, 0, 1);
    x -= along * wall[2];
    y -= along * wall[3];
    floats distance2 = x * x + y * y;
    if (entry == 0) {
        *nearest = (mb_nearest_walls){x, y, distance2, __builtin_inff(), 0};
        return;
    }
    ints nearer = distance2 < nearest->distance2;
    nearest->x = pick(nearer, x, nearest->x);
    nearest->y = pick(nearer, y, nearest->y);
    nearest->second2 = lesser(nearest->second2, greater(distance2, nearest->distance2));
    nearest->distance2 = lesser(distance2, nearest->distance2);
    nearest->entry = (nearer & entry) | (~nearer & nearest->entry);
}

MB_INLINE void try_further_walls(const mb_race *race, int first, mb_nearest_walls *nearest)
{
    const uint16_t *rest[MB_LANES];
    for (int i = 0; i < MB_LANES; i++)
        rest[i] = race->lists[first + i] + MB_SHORTEST_WALL_LIST - 1;
    for (int entry = MB_SHORTEST_WALL_LIST - 1, more = true; more; entry++) {
        quad rows[MB_LANES];
        more = 0;
#pragma unroll
        for (int i = 0; i < MB_LANES; i++) {
            rows[i] = race->walls[*rest[i]];
            rest[i] += *rest[i] != MB_NO_WALL;
            more |= *rest[i];
        }
        try_walls(rows, entry, LANES(race->x[first]), LANES(race->y[first]), nearest);
    }
}

// Only the nearest wall pushes, so the joints of a smooth outline make no bumps.
MB_INLINE void find_nearest(mb_race *race, int first)
{
    floats x = LANES(race->x[first]), y = LANES(race->y[first]);
    const uint16_t **lists = race->lists + first;
    mb_nearest_walls nearest;
    quad rows[MB_LANES];
    unsigned more = 0;
#pragma unroll
    for (int entry = 0; entry < MB_SHORTEST_WALL_LIST - 1; entry++) {
#pragma unroll
        for (int i = 0; i < MB_LANES; i++)
            rows[i] = race->walls[lists[i][entry]];
        try_walls(rows, entry, x, y, &nearest);
    }
#pragma unroll
    for (int i = 0; i < MB_LANES; i++)
        more |= lists[i][MB_SHORTEST_WALL_LIST - 1];
    if (more)
        try_further_walls(race, first, &nearest);
    race->nearest[first / MB_LANES] = nearest;
}

static void report(const mb_race *race, int place, int wall, mb_point normal, float speed)
{
    quad line = race->walls[wall];
    mb_touch touch = {
        .marble = race->entrants[place],
        .segment = wall == MB_LEFT_RAIL_WALL    ? MB_TOUCH_LEFT_RAIL
                   : wall == MB_RIGHT_RAIL_WALL ? MB_TOUCH_RIGHT_RAIL
                                                : wall - MB_FIRST_SEGMENT_WALL,
        .side = line[2] * normal.y - line[3] * normal.x > 0 ? 1 : -1,
        .at = {race->x[place] - normal.x * MB_DISC_RADIUS,
               race->y[place] - normal.y * MB_DISC_RADIUS},
        .speed = speed,
    };
    race->touched(race->context, &touch);
}

// Returns whether any marble may still be inside a second wall.
MB_INLINE bool bounce(mb_race *race, int first)
{
    floats x = LANES(race->x[first]), y = LANES(race->y[first]);
    mb_nearest_walls wall = race->nearest[first / MB_LANES];

    // With a normal of zero, a marble that touches nothing is left as it is.
    ints touching = wall.distance2 < RADIUS2;
    floats distance = root(wall.distance2), inverse = pick(touching, 1 / distance, 0);
    floats nx = wall.x * inverse, ny = wall.y * inverse, depth = MB_DISC_RADIUS - distance;
    LANES(race->x[first]) = x + nx * depth;
    LANES(race->y[first]) = y + ny * depth;

    floats vx = LANES(race->vx[first]), vy = LANES(race->vy[first]);
    floats approach = greater(-(vx * nx + vy * ny), 0);
    floats push = approach + MB_WALL_BOUNCE * greater(approach - MB_DEAD_SPEED, 0);
    // A solid ball stops slipping by losing 2/7 of the slip and gaining 5/7 of it as spin.
    floats slip = vy * nx - vx * ny - LANES(race->spin[first]), grip = MB_WALL_FRICTION * push;
    floats rub = clamped(slip * (2.0f / 7), -grip, grip);
    LANES(race->vx[first]) = vx + (push * nx + rub * ny);
    LANES(race->vy[first]) = vy + (push * ny - rub * nx);
    LANES(race->spin[first]) += rub * 2.5f;

    for (unsigned left = race->touched ? lane_bits(touching) : 0; left; left &= left - 1) {
        int i = __builtin_ctz(left);
        report(race, first + i, race->lists[first + i][wall.entry[i]], (mb_point){nx[i], ny[i]},
               approach[i]);
    }
    floats reach = MB_DISC_RADIUS - WALL_SLACK + depth;
    return lane_bits(touching & (wall.second2 < reach * reach));
}

static __attribute__((noinline)) void bounce_out_of_corners(mb_race *race, int first)
{
    for (int pass = 1; pass < MOST_WALL_PASSES; pass++) {
        find_cells(race, first);
        find_lists(race, first);
        find_nearest(race, first);
        if (!bounce(race, first))
            return;
    }
}

MB_INLINE void meet_walls(mb_race *race, int first)
{
    if (bounce(race, first))
        bounce_out_of_corners(race, first);
}

MB_INLINE void end_step(mb_race *race, int slot_count)
{
    ints arrived = 0;
    for (int first = 0; first < slot_count; first += MB_LANES)
        arrived |= LANES(race->y[first]) >= LANES(race->goal[first]);
    if (lane_bits(arrived))
        mb_reach_goals(race);
    race->result.steps++;
}

// Each stage is short and runs for all marbles before the next, so the processor can overlap them.
#define FOR_ALL(stage)                                             \
    for (int i = 0; i < count; i++)                                \
        for (int first = 0; first < slot_count; first += MB_LANES) \
    stage(races[i], first)

MB_INLINE void step(mb_race *const *races, int count, int slot_count)
{
    FOR_ALL(fall);
    for (int i = 0; i < count; i++)
        if (slot_count > MB_LANES || any_two_touch(races[i]))
            MB_ISA_NAME(mb_collide_marbles)(races[i]);
    FOR_ALL(find_cells);
    FOR_ALL(find_lists);
    FOR_ALL(find_nearest);
    FOR_ALL(meet_walls);
    for (int i = 0; i < count; i++)
        end_step(races[i], slot_count);
}

void MB_ISA_NAME(mb_step_races)(mb_race *const *races, int count)
{
    if (races[0]->slot_count == MB_LANES)
        step(races, count, MB_LANES);
    else
        step(races, count, races[0]->slot_count);
}
