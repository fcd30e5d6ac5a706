// Runs a sorter to its end, recording every step.
#include "machines/bake.h"
#include "machines/sorter/run.h"

static bool control(void *context, double *done)
{
    mb_sorter_run *run = context;
    mb_sorter_control(run);
    *done = (double)run->placed / (run->cast.marble_count + 1);
    return !mb_sorter_has_finished(run) && !mb_sorter_has_stalled(run);
}

static bool read_result(void *run, mb_recorder *recorder, mb_bake_result *result, mb_error *error)
{
    (void)recorder;
    return mb_sorter_read_result(run, result, error);
}

bool mb_sorter_bake(const mb_bake_options *options, const char *folder, mb_progress progress,
                    mb_bake_result *result, mb_error *error)
{
    *result = (mb_bake_result){0};
    mb_sorter_run run;
    bool baked = mb_sorter_run_create(&run, options, error) &&
                 mb_record_run((mb_running_machine){&run, control, read_result, &run.cast,
                                                    run.world, run.speeds, run.leds},
                               folder, progress, result, error);
    mb_sorter_run_destroy(&run);
    return baked;
}
