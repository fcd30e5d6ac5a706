// Paints the marbles by where they rest, and reads the picture back from them.
#include <stdio.h>
#include <stdlib.h>

#include "machines/bake.h"
#include "machines/cascade/run.h"

enum {
    MOST_LISTED = 20 // marbles in a stall's report
};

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

static const char *place_name(const mb_cascade_layout *layout, mb_vec3 position)
{
    if (position.y < 0 || fabsf(position.x) > layout->half_width ||
        fabsf(position.z) > MB_CASCADE_HALF_DEPTH)
        return "outside the machine";
    return position.y > mb_bay_point(layout, 0, 0.5f).y ? "in the hopper" : "among the pegs";
}

// A text to free, or NULL if memory ran out.
static char *describe_stall(const mb_cascade_run *run, const mb_vec3 *positions)
{
    char *report = NULL;
    size_t size = 0;
    FILE *text = open_memstream(&report, &size);
    if (!text)
        return NULL;
    int missing = run->cast.marble_count - run->landed;
    (void)fprintf(text, "no progress since %.1f s, with %d of %d marbles in the bin%s",
                  run->last_progress, run->landed, run->cast.marble_count,
                  missing ? "" : " but not at rest");
    for (int marble = 0, listed = 0; marble < run->cast.marble_count && listed < MOST_LISTED;
         marble++) {
        mb_vec3 p = positions[marble];
        if (mb_is_in_bin(&run->layout, p))
            continue;
        (void)fprintf(text, "\n  marble %d is %s at (%.3f, %.3f, %.3f)", marble,
                      place_name(&run->layout, p), p.x, p.y, p.z);
        listed++;
    }
    if (missing > MOST_LISTED)
        (void)fprintf(text, "\n  and %d more", missing - MOST_LISTED);
    if (fclose(text) == 0)
        return report;
    free(report);
    return NULL;
}

// Around the lowest marble that is not in the bin: any others wait behind it.
static mb_bounds stall_place(const mb_cascade_run *run, const mb_vec3 *positions)
{
    mb_vec3 lowest = MB_Y * run->layout.top;
    for (int marble = 0; marble < run->cast.marble_count; marble++)
        if (!mb_is_in_bin(&run->layout, positions[marble]) && positions[marble].y < lowest.y)
            lowest = positions[marble];
    return mb_around_marble(lowest, MB_CASCADE_RADIUS);
}

bool mb_cascade_paint(const mb_cascade_run *run, const mb_mosaic *target, uint8_t *colors,
                      mb_bake_result *result, mb_error *error)
{
    mb_world_view view = mb_world_look(run->world);
    *result = mb_begin_result(run->world, &run->cast, target->lanes, target->rows);
    result->stall = run->finished ? NULL : describe_stall(run, view.positions);
    result->stall_place = stall_place(run, view.positions);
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
