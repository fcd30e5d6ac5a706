// Finds the parts that can ever come near a place.
#pragma once

#include "physics/collider.h"

typedef struct {
    mb_vec3 origin;
    float cells_per_metre;
    float margin; // a cell lists every collider that comes this close to it, m
    int size[3];
    int *starts;    // of each cell's list; one more cell lists every collider
    int *colliders; // the lists, each in descending order
} mb_part_grid;

typedef struct {
    const int *items;
    int count;
} mb_collider_list;

bool mb_part_grid_create(mb_part_grid *grid, const mb_collider *colliders, int count, float margin);
void mb_part_grid_destroy(mb_part_grid *grid);
// Holds at least every collider whose swept bounds are within `range` of the point.
mb_collider_list mb_part_grid_near(const mb_part_grid *grid, mb_vec3 point, float range);
