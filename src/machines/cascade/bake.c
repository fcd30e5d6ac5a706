// Runs a cascade once, and then tells the recorder the colours.
#include <stdlib.h>

#include "machines/bake.h"
#include "machines/cascade/run.h"

static bool control(void *context, double *done)
{
    mb_cascade_run *run = context;
    *done = (double)run->most_landed / (run->cast.marble_count + 1);
    return mb_cascade_control(run);
}

static bool paint(const mb_cascade_run *run, const mb_mosaic *target, mb_recorder *recorder,
                  mb_bake_result *result, mb_error *error)
{
    uint8_t *colors = malloc((size_t)run->cast.marble_count);
    bool painted = (colors || mb_out_of_memory(error)) &&
                   mb_cascade_paint(run, target, colors, result, error) &&
                   mb_recorder_paint(recorder, colors, error);
    free(colors);
    return painted;
}

bool mb_cascade_bake(const mb_bake_options *options, const char *folder, mb_progress progress,
                     mb_bake_result *result, mb_error *error)
{
    *result = (mb_bake_result){0};
    mb_cascade_run run;
    mb_recorder *recorder = mb_cascade_run_create(&run, options, error)
                                ? mb_recorder_create(folder, &run.cast, error)
                                : NULL;
    mb_running_machine machine = {&run, control, run.world, run.speeds, NULL};
    bool baked = recorder && mb_record_run(machine, recorder, progress, error) &&
                 paint(&run, options->target, recorder, result, error) &&
                 mb_recorder_finish(recorder, error);
    mb_recorder_destroy(recorder);
    mb_cascade_run_destroy(&run);
    return baked;
}
