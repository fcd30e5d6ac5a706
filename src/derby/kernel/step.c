// One step: fall, marbles against marbles, marbles against walls, the finish line. Walls come
// last, so a step ends with no marble inside one, even at the bottom of a heap.
#include "derby/board/grid.h"
#include "derby/kernel/state.h"

#define RADIUS2 (MB_DISC_RADIUS * MB_DISC_RADIUS)
// Closer than this to a second wall, a marble needs another pass.
#define INSIDE2 ((MB_DISC_RADIUS - 0.001f) * (MB_DISC_RADIUS - 0.001f))

enum {
    MOST_WALL_PASSES = 16, // a sharp corner takes many
};

typedef struct {
    floats x, y;      // from the nearest wall's nearest point to the marble
    floats distance2; // the square of that
    floats second2;   // the same for the next nearest wall
    ints entry;       // the nearest wall's place in its list
} nearest_wall;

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

MB_INLINE void find_lists(const mb_race *race, floats x, floats y, const uint16_t **lists)
{
    ints columns =
        __builtin_convertvector(clamped(x * MB_CELLS_PER_UNIT, 0, MB_GRID_COLUMNS - 1), ints);
    ints rows =
        __builtin_convertvector(clamped(y * MB_CELLS_PER_UNIT + 1, 0, (float)race->last_row), ints);
#pragma unroll
    for (int i = 0; i < MB_LANES; i++)
        lists[i] = race->near + race->cells[race->rows[rows[i]] + columns[i]];
}

MB_INLINE void try_walls(const quad rows[MB_LANES], int entry, floats x, floats y,
                         nearest_wall *nearest)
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
        *nearest = (nearest_wall){x, y, distance2, RADIUS2, 0};
        return;
    }
    ints nearer = distance2 < nearest->distance2;
    nearest->x = pick(nearer, x, nearest->x);
    nearest->y = pick(nearer, y, nearest->y);
    nearest->second2 = lesser(nearest->second2, greater(distance2, nearest->distance2));
    nearest->distance2 = lesser(distance2, nearest->distance2);
    nearest->entry = (nearer & entry) | (~nearer & nearest->entry);
}

// Only the nearest wall pushes, so the joints of a smooth outline make no bumps.
MB_INLINE nearest_wall find_nearest(const mb_race *race, const uint16_t **lists, floats x, floats y)
{
    nearest_wall nearest;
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
    if (!more)
        return nearest;

    const uint16_t *rest[MB_LANES];
    for (int i = 0; i < MB_LANES; i++)
        rest[i] = lists[i] + MB_SHORTEST_WALL_LIST - 1;
    for (int entry = MB_SHORTEST_WALL_LIST - 1; more; entry++) {
        more = 0;
#pragma unroll
        for (int i = 0; i < MB_LANES; i++) {
            rows[i] = race->walls[*rest[i]];
            rest[i] += *rest[i] != MB_NO_WALL;
            more |= *rest[i];
        }
        try_walls(rows, entry, x, y, &nearest);
    }
    return nearest;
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

// Returns whether any marble was inside two walls.
MB_INLINE bool bounce(mb_race *race, int first, bool watched)
{
    floats x = LANES(race->x[first]), y = LANES(race->y[first]);
    const uint16_t *lists[MB_LANES];
    find_lists(race, x, y, lists);
    nearest_wall wall = find_nearest(race, lists, x, y);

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

    for (unsigned left = watched ? lane_bits(touching) : 0; left; left &= left - 1) {
        int i = __builtin_ctz(left);
        report(race, first + i, lists[i][wall.entry[i]], (mb_point){nx[i], ny[i]}, approach[i]);
    }
    return lane_bits(wall.second2 < INSIDE2);
}

static __attribute__((noinline)) void bounce_until_clear(mb_race *race, int first, int passes)
{
    while (passes-- > 0 && bounce(race, first, race->touched))
        continue;
}

MB_INLINE void meet_walls_and_goals(mb_race *race)
{
    ints arrived = 0;
    for (int first = 0; first < race->slot_count; first += MB_LANES) {
        if (race->touched)
            bounce_until_clear(race, first, MOST_WALL_PASSES);
        else if (bounce(race, first, false))
            bounce_until_clear(race, first, MOST_WALL_PASSES - 1);
        arrived |= LANES(race->y[first]) >= LANES(race->goal[first]);
    }
    if (lane_bits(arrived))
        mb_reach_goals(race);
    race->result.steps++;
}

void MB_ISA_NAME(mb_step_races)(mb_race *const *races, int count)
{
    for (int i = 0; i < count; i++)
        for (int first = 0; first < races[i]->slot_count; first += MB_LANES)
            fall(races[i], first);
    for (int i = 0; i < count; i++)
        if (races[i]->slot_count > MB_LANES || any_two_touch(races[i]))
            MB_ISA_NAME(mb_collide_marbles)(races[i]);
    for (int i = 0; i < count; i++)
        meet_walls_and_goals(races[i]);
}
