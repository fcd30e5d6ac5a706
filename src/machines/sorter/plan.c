// Foresees how long a bake will last. The controller chooses each marble's lane as it does in a
// bake; in place of physics, marbles wait in a queue that mixes a little.
#include <stdlib.h>
#include <string.h>

#include "machines/sorter/run.h"
#include "machines/sorter/stock.h"

enum {
    TRIALS = 24,
    MAX_GROUP_MARBLES = MB_MAX_GROUP_LANES * MB_SORTER_MAX_ROWS
};

// How marbles flow through a group, in seconds, as measured in bakes.
typedef struct {
    double start;  // until the first is read
    double pace;   // from one reading to the next, while marbles are waiting
    double drop;   // more, after one that is given a lane
    double loop;   // from a reject's reading to its next, if none is ahead of it
    double mixing; // the share of the queue from which the next may come
} flow;

static flow group_flow(const mb_layout *layout, int lanes)
{
    double height = layout->chamber_height;
    double over_chamber = height / (MB_BELT_SPEED / 2) + sqrt(2 * height / MB_GRAVITY);
    if (layout->wheels)
        return (flow){1.3, 0.195, 0.17, 1.95 + over_chamber, 0.2};
    double fed = 0.95 * MB_DIAMETER / layout->pocket_length + 0.125;
    return (flow){3.0, fmax(mb_release_pace(lanes) + 0.03, fed), 0,
                  3.6 + 0.12 * lanes + over_chamber, 0.3};
}

// Returns when the group's last marble is read.
static double run_group(const mb_layout *layout, const mb_group_layout *at, const uint8_t *columns,
                        mb_random *random)
{
    // A ring. Its places become ready in order, whichever colours are in them.
    uint8_t colors[MAX_GROUP_MARBLES];
    double ready[MAX_GROUP_MARBLES];
    int size = at->lanes * layout->rows;
    memcpy(colors, columns, (size_t)size);
    memset(ready, 0, (size_t)size * sizeof *ready);
    mb_shuffle_colors(colors, size, random);

    mb_controller controller = mb_make_controller(at->lanes, layout->rows, columns);
    flow speed = group_flow(layout, at->lanes);
    double now = speed.start - speed.pace;
    for (int head = 0, left = size; left > 0; head = (head + 1) % size) {
        now = fmax(now + speed.pace, ready[head]);
        int taken = (head + mb_random_below(random, 1 + (int)(speed.mixing * left))) % size;
        taken = ready[taken] <= now ? taken : head;
        uint8_t color = colors[taken];
        colors[taken] = colors[head];
        int lane = mb_choose_lane(&controller, color, now);
        if (lane == MB_REJECT) {
            colors[(head + left) % size] = color;
            ready[(head + left) % size] = now + speed.loop;
        } else {
            mb_assign_lane(&controller, lane, now);
            now += speed.drop;
            left--;
        }
    }
    return now;
}

bool mb_sorter_plan(const mb_bake_options *options, mb_plan *plan, mb_error *error)
{
    if (!mb_sorter_check(options, error))
        return false;
    const mb_mosaic *target = options->target;
    uint8_t columns[MB_SORTER_MAX_LANES * MB_SORTER_MAX_ROWS];
    mb_list_columns(target, columns);
    mb_layout layout = mb_make_layout(target->lanes, target->rows, options->groups);
    mb_random random = {0};
    double sum = 0, squares = 0;
    for (int trial = 0; trial < TRIALS; trial++) {
        double longest = 0;
        for (int group = 0; group < layout.groups; group++) {
            mb_group_layout at = mb_make_group_layout(&layout, group);
            const uint8_t *own = &columns[(size_t)at.first_lane * (size_t)layout.rows];
            longest = fmax(longest, run_group(&layout, &at, own, &random));
        }
        sum += longest;
        squares += longest * longest;
    }
    double mean = sum / TRIALS, spread = sqrt(fmax(squares / TRIALS - mean * mean, 0));
    plan->expected = mean + mb_closing_seconds(&layout);
    plan->long_run = plan->expected + 2 * spread;
    return true;
}
