// Marbles against marbles: a sweep down the tower finds the pairs, and a few passes part them.
#include <math.h>

#include "derby/kernel/state.h"

#define DIAMETER (2 * MB_DISC_RADIUS)
// Pairs this close are listed too, since parting others may push them together.
#define NEARBY (DIAMETER + 0.03f)
// An overlap under this needs no further pass.
#define SETTLED 0.002f

enum {
    MOST_PASSES = 4,
};

typedef struct {
    // In the order of by_height, before any marble is moved.
    float x[MB_RACE_SLOTS + MB_LANES], y[MB_RACE_SLOTS + MB_LANES];
    uint16_t pairs[MB_RACE_MAX_PAIRS][2]; // places
    int pair_count;
} sweep;

// Few marbles change rank in a step, which suits an insertion sort.
static void sort_by_height(mb_race *race, sweep *s)
{
    for (int i = 0; i < race->present; i++) {
        uint16_t place = race->by_height[i];
        float y = race->y[place];
        int at = i;
        for (; at > 0 && s->y[at - 1] > y; at--) {
            race->by_height[at] = race->by_height[at - 1];
            s->y[at] = s->y[at - 1];
        }
        race->by_height[at] = place;
        s->y[at] = y;
    }
    for (int i = 0; i < race->present; i++)
        s->x[i] = race->x[race->by_height[i]];
    for (int i = race->present; i < race->present + MB_LANES; i++) {
        s->x[i] = 0;
        s->y[i] = INFINITY;
    }
}

static void find_pairs(const mb_race *race, sweep *s)
{
    int count = 0;
    for (int i = 0; i < race->present; i++) {
        for (int first = i + 1; s->y[first] - s->y[i] < NEARBY; first += MB_LANES) {
            floats dx = LANES(s->x[first]) - s->x[i], dy = LANES(s->y[first]) - s->y[i];
            for (unsigned left = lane_bits(dx * dx + dy * dy < NEARBY * NEARBY);
                 left && count < MB_RACE_MAX_PAIRS; left &= left - 1) {
                s->pairs[count][0] = race->by_height[i];
                s->pairs[count++][1] = race->by_height[first + __builtin_ctz(left)];
            }
        }
    }
    s->pair_count = count;
}

// Returns the overlap that there was.
static float part(mb_race *race, int a, int b, bool first_pass)
{
    float dx = race->x[b] - race->x[a], dy = race->y[b] - race->y[a];
    float distance2 = dx * dx + dy * dy;
    if (distance2 >= DIAMETER * DIAMETER || distance2 == 0)
        return 0;
    float distance = sqrtf(distance2), overlap = DIAMETER - distance;
    float nx = dx / distance, ny = dy / distance;
    race->x[a] -= nx * overlap / 2;
    race->y[a] -= ny * overlap / 2;
    race->x[b] += nx * overlap / 2;
    race->y[b] += ny * overlap / 2;

    // A hit bounces. In a heap the move itself becomes speed, which is what bears the weight.
    float approach = (race->vx[a] - race->vx[b]) * nx + (race->vy[a] - race->vy[b]) * ny;
    float bounce = first_pass ? (1 + MB_MARBLE_BOUNCE) * approach : 0;
    float push = (bounce > overlap * MB_RACE_HZ ? bounce : overlap * MB_RACE_HZ) / 2;
    race->vx[a] -= nx * push;
    race->vy[a] -= ny * push;
    race->vx[b] += nx * push;
    race->vy[b] += ny * push;
    if (race->touched && first_pass)
        race->touched(race->context,
                      &(mb_touch){
                          .marble = race->entrants[a],
                          .segment = MB_TOUCH_MARBLE,
                          .other = race->entrants[b],
                          .at = {(race->x[a] + race->x[b]) / 2, (race->y[a] + race->y[b]) / 2},
                          .speed = approach > 0 ? approach : 0,
                      });
    return overlap;
}

static void limit_shoves(mb_race *race, const sweep *s)
{
    for (int i = 0; i < race->present; i++) {
        int place = race->by_height[i];
        float dx = race->x[place] - s->x[i], dy = race->y[place] - s->y[i];
        float move2 = dx * dx + dy * dy;
        if (move2 > MB_LONGEST_SHOVE * MB_LONGEST_SHOVE) {
            float share = MB_LONGEST_SHOVE / sqrtf(move2);
            race->x[place] = s->x[i] + dx * share;
            race->y[place] = s->y[i] + dy * share;
        }
        float speed2 = race->vx[place] * race->vx[place] + race->vy[place] * race->vy[place];
        if (speed2 > MB_FASTEST_SHOVE * MB_FASTEST_SHOVE) {
            float share = MB_FASTEST_SHOVE / sqrtf(speed2);
            race->vx[place] *= share;
            race->vy[place] *= share;
        }
    }
}

void MB_ISA_NAME(mb_collide_marbles)(mb_race *race)
{
    sweep s;
    sort_by_height(race, &s);
    find_pairs(race, &s);
    bool settled = false;
    for (int pass = 0; pass < MOST_PASSES && !settled; pass++) {
        settled = true;
        for (int i = 0; i < s.pair_count; i++)
            settled &= part(race, s.pairs[i][0], s.pairs[i][1], pass == 0) < SETTLED;
    }
    limit_shoves(race, &s);
}
