#include "physics/marble_grid.h"

#include <stdlib.h>
#include <string.h>

typedef int cell __attribute__((ext_vector_type(3)));

static cell cell_at(const mb_marble_grid *grid, mb_vec3 point)
{
    // Counting from far away makes truncation a floor; what lies farther shares the edge cells.
    const mb_vec3 far = 4096;
    return __builtin_convertvector(
        mb_min3(mb_max3(point * grid->cells_per_metre + far, 0), 2 * far), cell);
}

static int bucket_of(const mb_marble_grid *grid, int x, int y, int z)
{
    return (int)(((unsigned)x + (unsigned)y * 19349663U + (unsigned)z * 83492791U) &
                 grid->bucket_mask);
}

static int bucket_at(const mb_marble_grid *grid, mb_vec3 point)
{
    cell at = cell_at(grid, point);
    return bucket_of(grid, at.x, at.y, at.z);
}

static void file(mb_marble_grid *grid, int marble)
{
    mb_anchor *anchor = &grid->anchors[marble];
    anchor->bucket = bucket_at(grid, anchor->point);
    anchor->next = grid->buckets[anchor->bucket];
    grid->buckets[anchor->bucket] = marble;
}

bool mb_marble_grid_create(mb_marble_grid *grid, const mb_vec3 *positions, int count, float radius)
{
    size_t buckets = 1024;
    while (buckets < 4 * (size_t)count)
        buckets *= 2;
    *grid = (mb_marble_grid){
        .anchors = calloc((size_t)count, sizeof(mb_anchor)),
        .buckets = malloc(buckets * sizeof(int)),
        .bucket_mask = (unsigned)buckets - 1,
        .max_reach = radius,
        .cells_per_metre = 1 / (4 * radius),
    };
    if (!grid->anchors || !grid->buckets)
        return false;
    memset(grid->buckets, -1, buckets * sizeof(int));
    for (int marble = 0; marble < count; marble++) {
        grid->anchors[marble] = (mb_anchor){.point = positions[marble], .reach = radius};
        file(grid, marble);
    }
    return true;
}

void mb_marble_grid_destroy(mb_marble_grid *grid)
{
    free(grid->anchors);
    free(grid->buckets);
}

bool mb_marble_grid_move(mb_marble_grid *grid, int marble, mb_vec3 point, float reach)
{
    mb_anchor *anchor = &grid->anchors[marble];
    anchor->point = point;
    anchor->reach = reach;
    return bucket_at(grid, point) != anchor->bucket;
}

void mb_marble_grid_refile(mb_marble_grid *grid, int marble)
{
    int *entry = &grid->buckets[grid->anchors[marble].bucket];
    while (*entry != marble)
        entry = &grid->anchors[*entry].next;
    *entry = grid->anchors[marble].next;
    file(grid, marble);
}

// Visits the marbles that are anchored in a box's cells and reach within `range` of a point.
static inline void visit_cells(const mb_marble_grid *grid, mb_bounds box, mb_vec3 point,
                               float range, mb_marble_visitor *visit, void *context)
{
    cell low = cell_at(grid, box.low), high = cell_at(grid, box.high);
    for (int z = low.z; z <= high.z; z++)
        for (int y = low.y; y <= high.y; y++)
            for (int x = low.x; x <= high.x; x++)
                for (int marble = grid->buckets[bucket_of(grid, x, y, z)]; marble >= 0;
                     marble = grid->anchors[marble].next)
                    if (mb_anchor_is_near(&grid->anchors[marble], point, range))
                        visit(context, marble);
}

void mb_marble_grid_visit(const mb_marble_grid *grid, mb_vec3 point, float range,
                          mb_marble_visitor *visit, void *context)
{
    float far = range + grid->max_reach;
    visit_cells(grid, (mb_bounds){point - far, point + far}, point, range, visit, context);
}

void mb_marble_grid_visit_line(const mb_marble_grid *grid, mb_vec3 from, mb_vec3 to,
                               mb_marble_visitor *visit, void *context)
{
    mb_bounds box = {mb_min3(from, to) - grid->max_reach, mb_max3(from, to) + grid->max_reach};
    visit_cells(grid, box, (from + to) / 2, mb_length(to - from) / 2, visit, context);
}
