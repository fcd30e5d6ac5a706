#include "physics/pacer.h"

#include <math.h>

#define TRIAL_SECONDS 0.008
#define MIN_PATIENCE 0.1
#define PATIENCE_PER_TRIAL 100 // so failed trials take about a hundredth of the time
#define CLEAR_WIN 0.85

void mb_pacer_note_step(mb_pacer *pacer, double seconds)
{
    pacer->elapsed += seconds;
    pacer->steps++;
    if (pacer->elapsed < (pacer->on_trial ? TRIAL_SECONDS : MIN_PATIENCE + pacer->patience))
        return;
    double cost = pacer->elapsed / pacer->steps;
    if (!pacer->on_trial) {
        pacer->cost_to_beat = cost;
        pacer->solo = !pacer->solo;
    } else if (cost < CLEAR_WIN * pacer->cost_to_beat) {
        // The trial may have been lucky, so the next comes soon.
        pacer->patience = 0;
    } else {
        pacer->solo = !pacer->solo;
        pacer->patience =
            fmin(4 * (pacer->patience + MIN_PATIENCE), PATIENCE_PER_TRIAL * pacer->elapsed);
    }
    pacer->on_trial = !pacer->on_trial;
    pacer->elapsed = 0;
    pacer->steps = 0;
}
