#include "render/stir.h"

#include <string.h>

#include "render/kernel/maths.h"

// In marble radii: how far something moves before it stirs, and how far beyond itself it does.
#define LEAST_MOVE 0.2f
#define REACH 1.6f

enum {
    MOST_CELLS = 256 // along the machine
};

static size_t cell_count(const mb_stir *stir)
{
    return (size_t)stir->counts[0] * stir->counts[1] * stir->counts[2];
}

bool mb_stir_create(mb_stir *stir, const mb_scene *scene)
{
    vec3 size = max(scene->machine.high - scene->machine.low, splat3(1e-3f));
    *stir = (mb_stir){.corner = scene->machine.low, .radius = scene->marble_radius};
    stir->cell_size = max(stir->radius, largest(size) / MOST_CELLS);
    for (int axis = 0; axis < 3; axis++)
        stir->counts[axis] = (int)(size[axis] / stir->cell_size) + 1;
    stir->cells = calloc(cell_count(stir), sizeof *stir->cells);
    return stir->cells && mb_reserve(&stir->noted, scene->primitives.count + 1);
}

void mb_stir_destroy(mb_stir *stir)
{
    free(stir->noted.items);
    free(stir->cells);
}

void mb_stir_restart(mb_stir *stir, const mb_primitives *list)
{
    memset(stir->cells, true, cell_count(stir));
    for (int i = 0; i < list->count; i++)
        stir->noted.items[i] = list->items[i];
}

// The outermost cells reach on for ever.
static int cell_along(const mb_stir *stir, vec3 point, int axis)
{
    float place = (point[axis] - stir->corner[axis]) / stir->cell_size;
    return (int)clamp(place, 0.0f, (float)stir->counts[axis] - 1);
}

static bool *cell_at(const mb_stir *stir, int x, int y, int z)
{
    return stir->cells + (z * stir->counts[1] + y) * stir->counts[0] + x;
}

static void stir_around(mb_stir *stir, const Primitive *primitive)
{
    mb_bounds bounds = mb_primitive_bounds(primitive);
    vec3 low = bounds.low - REACH * stir->radius, high = bounds.high + REACH * stir->radius;
    int left = cell_along(stir, low, 0), right = cell_along(stir, high, 0);
    int bottom = cell_along(stir, low, 1), top = cell_along(stir, high, 1);
    for (int z = cell_along(stir, low, 2), front = cell_along(stir, high, 2); z <= front; z++)
        for (int y = bottom; y <= top; y++)
            memset(cell_at(stir, left, y, z), true, right - left + 1);
}

static bool stirs(const mb_stir *stir, const Primitive *now, const Primitive *before)
{
    if (now->finish == FINISH_GLASS)
        return false;
    // A marble's spin changes nothing around it.
    float moved = now->shape == SHAPE_SPHERE ? length(now->center.xyz - before->center.xyz)
                                             : mb_primitive_change(now, before);
    return moved > LEAST_MOVE * stir->radius;
}

void mb_stir_changes(mb_stir *stir, const mb_primitives *list)
{
    memset(stir->cells, false, cell_count(stir));
    for (int i = 0; i < list->count; i++) {
        if (stirs(stir, &list->items[i], &stir->noted.items[i])) {
            stir_around(stir, &stir->noted.items[i]);
            stir_around(stir, &list->items[i]);
            stir->noted.items[i] = list->items[i];
        }
    }
}

bool mb_is_stirred(const mb_stir *stir, vec3 point)
{
    return *cell_at(stir, cell_along(stir, point, 0), cell_along(stir, point, 1),
                    cell_along(stir, point, 2));
}
