// Foresees how long a bake will last. The controller chooses each marble's lane as it does in a
// bake; in place of physics, marbles are drawn from the chamber by chance.
#include <string.h>

#include "machines/sorter/run.h"
#include "machines/sorter/stock.h"

enum {
    TRIALS = 24,
    MAX_RETURNING = 64, // more than any loop holds
    MAX_GROUP_MARBLES = MB_MAX_GROUP_LANES * MB_SORTER_MAX_ROWS
};

#define MODEL_ERROR 0.04 // a share of the length, as a standard deviation

// How marbles flow through a group, in seconds, as measured in bakes.
typedef struct {
    double start; // until the first is read
    double pace;  // from one reading to the next, while marbles are waiting
    double drop;  // more, after one that is given a lane
    double loop;  // from a reject's reading to its next, if none is ahead of it
    // How well the chamber keeps its marbles in order. At 1 any may come next; above that, those
    // that have waited longest are likelier to, and below it they lie forgotten in a corner.
    float order;
} flow;

static flow group_flow(const mb_layout *layout, int lanes)
{
    double height = layout->chamber_height;
    double over_chamber = height / (MB_BELT_SPEED / 2) + sqrt(2 * height / MB_GRAVITY);
    // A wheel stirs only the bottom of its heap.
    if (layout->wheels)
        return (flow){1.3, 0.195, 0.17, 2.1 + over_chamber, 0.5f + (float)layout->rows / 40};
    // A feeder with short pockets is slower to find the last few marbles, and stirs its heap less.
    float shortness = 0.53f - layout->pocket_length;
    return (flow){2.9, mb_release_pace(lanes) + 0.025, 0,
                  3.9 + 0.12 * lanes + 4 * shortness + over_chamber, 0.83f - 0.95f * shortness};
}

// Returns when the group's last marble is read.
static double run_group(const mb_layout *layout, const mb_group_layout *at, const uint8_t *columns,
                        mb_random *random)
{
    uint8_t colors[MAX_GROUP_MARBLES]; // in the order that they came into the chamber, or will
    double returns[MAX_RETURNING];     // a ring of the times at which the last of them will
    int left = at->lanes * layout->rows, rejected = 0, returned = 0;
    memcpy(colors, columns, (size_t)left);
    mb_shuffle_colors(colors, left, random);

    mb_controller controller = mb_make_controller(at->lanes, layout->rows, columns);
    flow speed = group_flow(layout, at->lanes);
    double now = speed.start - speed.pace;
    while (left > 0) {
        now += speed.pace;
        if (rejected - returned == left)
            now = fmax(now, returns[returned % MAX_RETURNING]);
        while (returned < rejected && returns[returned % MAX_RETURNING] <= now)
            returned++;
        int waiting = left - (rejected - returned);
        float place = powf(mb_random_between(random, 0, 0.9999f), speed.order);
        int taken = (int)(place * (float)waiting);
        uint8_t color = colors[taken];
        memmove(&colors[taken], &colors[taken + 1], (size_t)(--left - taken));
        int lane = mb_choose_lane(&controller, color, now);
        if (lane == MB_REJECT) {
            colors[left++] = color;
            returns[rejected++ % MAX_RETURNING] = now + speed.loop;
        } else {
            mb_assign_lane(&controller, lane, now);
            now += speed.drop;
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
    plan->long_run = plan->expected + 2 * hypot(spread, MODEL_ERROR * mean);
    return true;
}
