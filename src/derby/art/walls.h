// A module's segments as the art sees them: joined end to end into shapes, each with a thickness.
#pragma once

#include "derby/art/plane.h"
#include "derby/board/library.h"

#define MB_MIN_DEPTH 0.04f // of a slab, and of a plate on each side of its line
#define MB_MAX_DEPTH 0.38f

// The hand on which a wall is solid, for someone who travels along it.
typedef enum {
    MB_SOLID_LEFT = -1,
    MB_PLATE = 0, // marbles touch both sides
    MB_SOLID_RIGHT = 1,
} mb_side;

// What the bake decides for a segment.
typedef struct {
    mb_side side;
    float depths[2]; // of a slab, at its start and its end
} mb_section;

// In place of the index of the wall that an end meets.
enum {
    MB_FREE_END = -1,
    MB_RAIL = -2,
};

typedef struct {
    mb_xy ends[2]; // in the order in which its shape travels
    mb_xy along;   // unit
    float length;
    mb_section section;
    int next[2];   // the wall that carries on from each end, or MB_FREE_END
    int hosts[2];  // or else what that end lies on: a wall, MB_RAIL or MB_FREE_END
    int segment;   // in the library
    bool reversed; // it travels from the segment's b to its a
} mb_wall;

typedef struct {
    int first, count; // walls
    bool closed;
} mb_shape_walls;

typedef struct {
    mb_wall walls[MB_MAX_MODULE_SEGMENTS];
    mb_shape_walls shapes[MB_MAX_MODULE_SEGMENTS];
    int count, shape_count;
} mb_walls;

// `sections` has one for each segment of the library. With NULL, every wall is a plate.
void mb_walls_join(mb_walls *walls, const mb_library *library, int module,
                   const mb_section *sections);
// Turns a section between the direction of a wall and that of its segment, either way.
mb_section mb_turn_section(const mb_wall *wall, mb_section section);
// The side on which a shape, alone or with one rail, shuts marbles out; MB_PLATE if there is none.
mb_side mb_enclosed_side(const mb_walls *walls, mb_shape_walls shape);
// Whether the next wall at an end is of another kind and turns by more than 45 degrees. Depth does
// not flow through such a joint.
bool mb_is_hung_joint(const mb_walls *walls, const mb_wall *wall, int end);

static inline mb_xy mb_xy_of(mb_point point)
{
    return MB_XY(point.x, point.y);
}

static inline mb_xy mb_solid_normal(const mb_wall *wall)
{
    return mb_xy_right(wall->along) * (float)wall->section.side;
}
