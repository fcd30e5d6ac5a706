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

bool mb_sorter_bake(const mb_bake_options *options, const char *folder, mb_progress progress,
                    mb_bake_result *result, mb_error *error)
{
    *result = (mb_bake_result){0};
    mb_sorter_run run;
    // The recorder writes the colours out as it is created, before the first step.
    mb_recorder *recorder = mb_sorter_run_create(&run, options, error)
                                ? mb_recorder_create(folder, &run.cast, error)
                                : NULL;
    mb_running_machine machine = {&run, control, run.world, run.speeds, run.leds};
    bool baked = recorder && mb_record_run(machine, recorder, progress, error) &&
                 mb_recorder_finish(recorder, error) && mb_sorter_read_result(&run, result, error);
    mb_recorder_destroy(recorder);
    mb_sorter_run_destroy(&run);
    return baked;
}
