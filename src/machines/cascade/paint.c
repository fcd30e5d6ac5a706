// Paints the marbles by where they rest, and reads the picture back from them.
#include <stdlib.h>

#include "machines/bake.h"
#include "machines/cascade/run.h"

// The target is stretched over the heap: from its floor up to twice its centre of mass.
typedef struct {
    mb_vec3 top_left, cell_size; // rows count downward
} canvas;

static canvas stretch_canvas(const mb_cascade_run *run, mb_world_view view)
{
    const mb_cascade_layout *layout = &run->layout;
    double floor = layout->picture_height - view.drives[MB_DRIVE_FLOOR], sum = 0;
    for (int marble = 0; marble < run->cast.marble_count; marble++)
        sum += view.positions[marble].y - floor;
    // The heap of a stalled run is only part of the picture.
    float height =
        run->finished ? (float)(2 * sum / run->cast.marble_count) : layout->picture_height;
    return (canvas){MB_VEC3(-layout->half_width, (float)floor + height, 0),
                    MB_VEC3(MB_CASCADE_DIAMETER, -height / (float)layout->rows, 1)};
}

static int held(float cell, int count)
{
    return (int)mb_clamp(cell, 0, (float)(count - 1));
}

// Each cell shows the nearest marble within a cell's size of its middle.
static void show(mb_mosaic *picture, float *nearest, mb_vec3 place, uint8_t color)
{
    for (int row = held(place.y - 1, picture->rows); row <= held(place.y + 1, picture->rows);
         row++) {
        for (int lane = held(place.x - 1, picture->lanes);
             lane <= held(place.x + 1, picture->lanes); lane++) {
            int cell = row * picture->lanes + lane;
            float closeness = 1 - mb_length(MB_VEC3((float)lane + 0.5f - place.x,
                                                    (float)row + 0.5f - place.y, 0));
            if (closeness > nearest[cell]) {
                nearest[cell] = closeness;
                picture->cells[cell] = color;
            }
        }
    }
}

bool mb_cascade_paint(const mb_cascade_run *run, const mb_mosaic *target, uint8_t *colors,
                      mb_bake_result *result, mb_error *error)
{
    mb_world_view view = mb_world_look(run->world);
    *result = mb_begin_result(run->world, &run->cast, target->lanes, target->rows);
    result->stall = run->finished ? NULL : mb_describe_cascade_stall(run);
    result->stall_place = mb_cascade_stall_place(run);
    float *nearest = calloc((size_t)result->marbles, sizeof *nearest);
    bool whole = nearest && result->picture.cells && (result->stall || run->finished);
    canvas over = stretch_canvas(run, view);
    for (int marble = 0; whole && marble < result->marbles; marble++) {
        mb_vec3 place = (view.positions[marble] - over.top_left) / over.cell_size;
        colors[marble] =
            target
                ->cells[held(place.y, target->rows) * target->lanes + held(place.x, target->lanes)];
        if (mb_is_in_bin(&run->layout, view.positions[marble])) {
            show(&result->picture, nearest, place, colors[marble]);
            result->landed++;
        }
    }
    free(nearest);
    if (!whole)
        mb_bake_result_destroy(result);
    return whole || mb_out_of_memory(error);
}
