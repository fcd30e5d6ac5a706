// Eight marbles against the walls, as stages in the order in which step.c runs them. `first` is
// the first marble's place. Only the nearest wall pushes, so a smooth outline has no bumps.
#pragma once

#include "derby/kernel/state.h"

#define WALL_SLACK 0.002f // how far inside a second wall a marble may be left

MB_INLINE mb_wall_work *work_of(mb_race *race, int first)
{
    return &race->work[first / MB_LANES];
}

MB_INLINE void find_cells(mb_race *race, int first)
{
    mb_wall_work *work = work_of(race, first);
    floats column = LANES(race->x[first]) * MB_CELLS_PER_UNIT;
    floats row = LANES(race->y[first]) * MB_CELLS_PER_UNIT + 1;
    *(ints *)work->columns = __builtin_convertvector(clamped(column, 0, MB_GRID_COLUMNS - 1), ints);
    *(ints *)work->rows = __builtin_convertvector(clamped(row, 0, race->last_row), ints);
}

MB_INLINE void find_lists(mb_race *race, int first, int used)
{
    mb_wall_work *work = work_of(race, first);
    const uint32_t *const *rows = race->rows;
#pragma unroll
    for (int i = 0; i < MB_LANES; i++)
        if (i < used)
            work->lists[i] = rows[work->rows[i]][work->columns[i]];
}

MB_INLINE mb_wall_lanes lanes_of(const quad rows[MB_LANES])
{
    floats columns[4];
    transpose(rows, columns);
    floats dx = columns[2], dy = columns[3];
    return (mb_wall_lanes){columns[0], columns[1], dx, dy, 1 / (dx * dx + dy * dy)};
}

MB_INLINE void fetch_walls(mb_race *race, int first, int used)
{
    mb_wall_work *work = work_of(race, first);
    quad rows[MB_FETCHED_WALLS][MB_LANES];
    unsigned more = 0;
#pragma unroll
    for (int i = 0; i < MB_LANES; i++) {
        const uint16_t *list = race->near + work->lists[i];
        for (int entry = 0; entry < MB_FETCHED_WALLS; entry++)
            rows[entry][i] = race->walls[i < used ? list[entry] : MB_NO_WALL];
        more |= i < used ? list[MB_FETCHED_WALLS] : MB_NO_WALL;
    }
    for (int entry = 0; entry < MB_FETCHED_WALLS; entry++)
        work->walls[entry] = lanes_of(rows[entry]);
    work->more = more;
}

MB_INLINE void try_wall(const mb_wall_lanes *wall, int entry, floats x, floats y,
                        mb_nearest_walls *nearest)
{
    x -= wall->x;
    y -= wall->y;
    floats along = clamped((x * wall->dx + y * wall->dy) * wall->inverse_length2, 0, 1);
    x -= along * wall->dx;
    y -= along * wall->dy;
    floats distance2 = x * x + y * y;
    if (entry == 0) {
        *nearest = (mb_nearest_walls){x, y, distance2, __builtin_inff(), 0};
        return;
    }
    ints nearer = distance2 < nearest->distance2;
    nearest->x = pick(nearer, x, nearest->x);
    nearest->y = pick(nearer, y, nearest->y);
    nearest->second2 = mb_min8(nearest->second2, mb_max8(distance2, nearest->distance2));
    nearest->distance2 = mb_min8(distance2, nearest->distance2);
    nearest->entry = (nearer & entry) | (~nearer & nearest->entry);
}

MB_INLINE void try_further_walls(mb_race *race, int first, int used, mb_nearest_walls *nearest)
{
    const uint16_t *rest[MB_LANES];
    for (int i = 0; i < MB_LANES; i++)
        rest[i] = race->near + work_of(race, first)->lists[i] + MB_FETCHED_WALLS;
    for (int entry = MB_FETCHED_WALLS, more = true; more; entry++) {
        quad rows[MB_LANES];
        more = 0;
#pragma unroll
        for (int i = 0; i < MB_LANES; i++) {
            int wall = i < used ? *rest[i] : MB_NO_WALL;
            rows[i] = race->walls[wall];
            rest[i] += wall != MB_NO_WALL;
            more |= i < used ? *rest[i] : MB_NO_WALL;
        }
        mb_wall_lanes walls = lanes_of(rows);
        try_wall(&walls, entry, LANES(race->x[first]), LANES(race->y[first]), nearest);
    }
}

MB_INLINE void find_nearest(mb_race *race, int first, int used)
{
    mb_wall_work *work = work_of(race, first);
    mb_nearest_walls nearest;
    for (int entry = 0; entry < MB_FETCHED_WALLS; entry++)
        try_wall(&work->walls[entry], entry, LANES(race->x[first]), LANES(race->y[first]),
                 &nearest);
    if (work->more)
        try_further_walls(race, first, used, &nearest);
    work->nearest = nearest;
}

// A marble that touches nothing gets a normal of zero, which leaves it as it is.
MB_INLINE void push_out(mb_race *race, int first)
{
    mb_wall_work *work = work_of(race, first);
    ints touching = work->nearest.distance2 < MB_DISC_RADIUS * MB_DISC_RADIUS;
    floats distance = mb_sqrt8(work->nearest.distance2), inverse = pick(touching, 1 / distance, 0);
    floats nx = work->nearest.x * inverse, ny = work->nearest.y * inverse;
    floats depth = MB_DISC_RADIUS - distance, reach = MB_DISC_RADIUS - WALL_SLACK + depth;
    LANES(race->x[first]) += nx * depth;
    LANES(race->y[first]) += ny * depth;
    work->nx = nx;
    work->ny = ny;
    work->cornered = touching & (work->nearest.second2 < reach * reach);
}

static void report_touches(mb_race *race, int first, const floats *speeds)
{
    const mb_wall_work *work = work_of(race, first);
    for (unsigned left = lane_bits((work->nx != 0) | (work->ny != 0)); left; left &= left - 1) {
        int i = __builtin_ctz(left), wall = race->near[work->lists[i] + work->nearest.entry[i]];
        float nx = work->nx[i], ny = work->ny[i];
        mb_touch touch = {
            .marble = race->entrants[first + i],
            .segment = wall == MB_LEFT_RAIL_WALL    ? MB_TOUCH_LEFT_RAIL
                       : wall == MB_RIGHT_RAIL_WALL ? MB_TOUCH_RIGHT_RAIL
                                                    : wall - MB_FIRST_SEGMENT_WALL,
            .side = race->walls[wall][2] * ny - race->walls[wall][3] * nx > 0 ? 1 : -1,
            .at = {race->x[first + i] - nx * MB_DISC_RADIUS,
                   race->y[first + i] - ny * MB_DISC_RADIUS},
            .speed = (*speeds)[i],
        };
        race->touched(race->context, &touch);
    }
}

MB_INLINE void bounce(mb_race *race, int first)
{
    floats nx = work_of(race, first)->nx, ny = work_of(race, first)->ny;
    floats vx = LANES(race->vx[first]), vy = LANES(race->vy[first]);
    floats approach = mb_max8(-(vx * nx + vy * ny), 0);
    floats push =
        mb_max8(approach, (1 + MB_WALL_BOUNCE) * approach - MB_WALL_BOUNCE * MB_DEAD_SPEED);
    // A solid ball stops slipping by losing 2/7 of the slip and gaining 5/7 of it as spin.
    floats slip = vy * nx - vx * ny - LANES(race->spin[first]), grip = MB_WALL_FRICTION * push;
    floats rub = clamped(slip * (2.0f / 7), -grip, grip);
    LANES(race->vx[first]) = vx + push * nx + rub * ny;
    LANES(race->vy[first]) = vy + push * ny - rub * nx;
    LANES(race->spin[first]) += rub * 2.5f;
    if (race->touched)
        report_touches(race, first, &(floats){approach});
}

// Whether the last push may have left a marble inside a second wall.
MB_INLINE bool may_be_in_corner(mb_race *race, int first)
{
    return lane_bits(work_of(race, first)->cornered);
}
