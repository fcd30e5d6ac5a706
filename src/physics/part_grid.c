#include "physics/part_grid.h"

#include <stdlib.h>

enum {
    MAX_CELLS_ALONG = 96
};

static int cell_along(const mb_part_grid *grid, mb_vec3 point, int axis)
{
    float cells = (point[axis] - grid->origin[axis]) * grid->cells_per_metre;
    return (int)mb_clamp(cells, 0, (float)(grid->size[axis] - 1));
}

static int cell_index(const mb_part_grid *grid, int x, int y, int z)
{
    return (z * grid->size[1] + y) * grid->size[0] + x;
}

static int cell_count(const mb_part_grid *grid)
{
    return cell_index(grid, 0, 0, grid->size[2]);
}

// Counts the entry until the lists exist, then stores it, filling each list from its end.
static void enter(mb_part_grid *grid, int cell, int collider)
{
    if (grid->colliders)
        grid->colliders[--grid->starts[cell]] = collider;
    else
        grid->starts[cell]++;
}

static void enter_all(mb_part_grid *grid, const mb_collider *colliders, int count)
{
    for (int i = 0; i < count; i++) {
        mb_vec3 low = colliders[i].swept.low - grid->margin;
        mb_vec3 high = colliders[i].swept.high + grid->margin;
        for (int z = cell_along(grid, low, 2); z <= cell_along(grid, high, 2); z++)
            for (int y = cell_along(grid, low, 1); y <= cell_along(grid, high, 1); y++)
                for (int x = cell_along(grid, low, 0); x <= cell_along(grid, high, 0); x++)
                    enter(grid, cell_index(grid, x, y, z), i);
        enter(grid, cell_count(grid), i);
    }
}

bool mb_part_grid_create(mb_part_grid *grid, const mb_collider *colliders, int count, float margin)
{
    mb_bounds all = {0};
    for (int i = 0; i < count; i++)
        all = i ? mb_bounds_union(all, colliders[i].swept) : colliders[i].swept;
    mb_vec3 extent = all.high - all.low;
    float longest = mb_max(extent.x, mb_max(extent.y, extent.z));
    *grid = (mb_part_grid){.origin = all.low,
                           .cells_per_metre = 1 / mb_max(margin, longest / MAX_CELLS_ALONG),
                           .margin = margin};
    for (int axis = 0; axis < 3; axis++)
        grid->size[axis] = 1 + (int)(extent[axis] * grid->cells_per_metre);

    int lists = cell_count(grid) + 1;
    grid->starts = calloc((size_t)lists + 1, sizeof(int));
    if (!grid->starts)
        return false;
    enter_all(grid, colliders, count);
    for (int i = 0; i < lists; i++)
        grid->starts[i + 1] += grid->starts[i];
    grid->colliders = calloc((size_t)grid->starts[lists] + 1, sizeof(int));
    if (!grid->colliders)
        return false;
    enter_all(grid, colliders, count);
    return true;
}

void mb_part_grid_destroy(mb_part_grid *grid)
{
    free(grid->starts);
    free(grid->colliders);
}

mb_collider_list mb_part_grid_near(const mb_part_grid *grid, mb_vec3 point, float range)
{
    int cell = range > grid->margin
                   ? cell_count(grid)
                   : cell_index(grid, cell_along(grid, point, 0), cell_along(grid, point, 1),
                                cell_along(grid, point, 2));
    return (mb_collider_list){grid->colliders + grid->starts[cell],
                              grid->starts[cell + 1] - grid->starts[cell]};
}
