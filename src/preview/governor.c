#include "preview/governor.h"

#include <math.h>
#include <stdbool.h>

#define FIRST_SIDE 256 // the longer one, pixels
#define LEAST_STEP (-6)
#define STEPS_TO_DOUBLE 4 // a side
// A step up from the first load stays under the second, so the size does not swing.
#define IDLE_LOAD 0.62
#define FULL_LOAD 0.92
// One late picture may be another program's doing, so it counts for no more than this.
#define WORST_LOAD 3
#define SMOOTHING 0.25
#define PICTURES_TO_JUDGE 3

mb_size mb_governor_size(const mb_governor *governor, mb_size full)
{
    double side = FIRST_SIDE * exp2((double)governor->step / STEPS_TO_DOUBLE);
    double scale = fmin(side / fmax(full.width, full.height), 1);
    return (mb_size){(int)fmax(round(full.width * scale), 1),
                     (int)fmax(round(full.height * scale), 1)};
}

void mb_governor_learn(mb_governor *governor, mb_size full, double seconds)
{
    // The first picture at a size sets its renderer up, and can reuse nothing.
    int judged = governor->count++;
    if (judged == 0)
        return;
    double load = fmin(seconds * MB_LIVE_FPS, WORST_LOAD);
    governor->load += (load - governor->load) * fmax(1.0 / judged, SMOOTHING);
    if (judged < PICTURES_TO_JUDGE)
        return;
    mb_size size = mb_governor_size(governor, full);
    bool largest = size.width == full.width && size.height == full.height;
    int change = governor->load > FULL_LOAD ? -(int)ceil(2 * log2(governor->load / FULL_LOAD))
                                            : governor->load < IDLE_LOAD && !largest;
    int step = (int)fmax(governor->step + change, LEAST_STEP);
    if (step != governor->step)
        *governor = (mb_governor){.step = step};
}
