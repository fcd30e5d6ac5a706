// Reads the picture off the machine.
#include <stdlib.h>

#include "machines/bake.h"
#include "machines/sorter/run.h"

typedef struct {
    int lane, marble;
    float height;
} resting_marble;

int mb_lane_at(const mb_layout *layout, mb_vec3 position)
{
    float lanes_from_left = (position.x - mb_lane_x(layout, 0)) / MB_LANE_PITCH + 0.5f;
    bool inside = position.y > 0 && position.y < layout->lanes_top &&
                  fabsf(position.z) < MB_LANE_WIDTH / 2 && lanes_from_left >= 0 &&
                  lanes_from_left < (float)layout->lanes;
    return inside ? (int)lanes_from_left : -1;
}

static int by_lane_then_height(const void *first, const void *second)
{
    const resting_marble *a = first, *b = second;
    return a->lane != b->lane ? a->lane - b->lane
                              : (a->height > b->height) - (a->height < b->height);
}

static void read_lanes(const mb_sorter_run *run, resting_marble *marbles, mb_bake_result *result)
{
    const mb_layout *layout = &run->machine.layout;
    const mb_vec3 *positions = mb_world_look(run->world).positions;
    for (int i = 0; i < result->marbles; i++)
        marbles[i] = (resting_marble){mb_lane_at(layout, positions[i]), i, positions[i].y};
    qsort(marbles, (size_t)result->marbles, sizeof *marbles, by_lane_then_height);
    for (int i = 0, row = 0; i < result->marbles; i++) {
        int lane = marbles[i].lane;
        row = i > 0 && lane == marbles[i - 1].lane ? row + 1 : 0;
        // A marble that is stuck higher up its lane is on no pixel.
        if (lane < 0 || row >= layout->rows || marbles[i].height > (float)(row + 1) * MB_DIAMETER)
            continue;
        uint8_t color = run->colors[marbles[i].marble];
        result->picture.cells[(layout->rows - 1 - row) * layout->lanes + lane] = color;
        result->correct += color == run->columns[lane * layout->rows + row];
    }
}

bool mb_sorter_read_result(const mb_sorter_run *run, mb_bake_result *result, mb_error *error)
{
    const mb_layout *layout = &run->machine.layout;
    size_t count = (size_t)run->cast.marble_count;
    *result = mb_begin_result(run->world, &run->cast, layout->lanes, layout->rows);
    for (int group = 0; group < layout->groups; group++)
        result->rejects += run->controllers[group].rejects;
    bool stalled = mb_sorter_has_stalled(run);
    result->stall = stalled ? mb_describe_stall(run) : NULL;
    result->stall_place = mb_stall_place(run);
    resting_marble *marbles = malloc(count * sizeof *marbles);
    bool whole = marbles && result->picture.cells && (result->stall || !stalled);
    if (whole)
        read_lanes(run, marbles, result);
    else
        mb_bake_result_destroy(result);
    free(marbles);
    return whole || mb_out_of_memory(error);
}
