// Finds the marbles near a place. A marble is filed under its anchor, and stays within its reach of
// that point until it is filed again.
#pragma once

#include <stdbool.h>

#include "base/array.h"
#include "base/vec.h"

typedef struct {
    mb_vec3 point;
    float reach; // m
    int bucket, next;
} mb_anchor;

typedef struct {
    mb_anchor *anchors;
    int *buckets; // the first marble of each, or -1
    unsigned bucket_mask;
    float cells_per_metre;
    float max_reach; // m
} mb_marble_grid;

bool mb_marble_grid_create(mb_marble_grid *grid, const mb_vec3 *positions, int count, float radius);
void mb_marble_grid_destroy(mb_marble_grid *grid);
// Workers may move different marbles at once. True if the marble has left its cell, and must be
// refiled, by one worker alone, before the next search.
bool mb_marble_grid_move(mb_marble_grid *grid, int marble, mb_vec3 point, float reach);
void mb_marble_grid_refile(mb_marble_grid *grid, int marble);

typedef void mb_marble_visitor(void *context, int marble);
// Visits, at least once, each marble whose reach comes within `range` of the point.
void mb_marble_grid_visit(const mb_marble_grid *grid, mb_vec3 point, float range,
                          mb_marble_visitor *visit, void *context);
// The same for each whose reach touches a line. Some that are only near it are visited too.
void mb_marble_grid_visit_line(const mb_marble_grid *grid, mb_vec3 from, mb_vec3 to,
                               mb_marble_visitor *visit, void *context);

static inline bool mb_anchor_is_near(const mb_anchor *anchor, mb_vec3 point, float range)
{
    mb_vec3 apart = anchor->point - point;
    return mb_dot(apart, apart) < (anchor->reach + range) * (anchor->reach + range);
}
