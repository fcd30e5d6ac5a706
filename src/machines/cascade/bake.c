// Runs a cascade once, and then tells the recorder the colours.
#include <stdlib.h>

#include "machines/bake.h"
#include "machines/cascade/run.h"

typedef struct {
    mb_cascade_run run;
    const mb_mosaic *target;
} bake;

static bool control(void *context, double *done)
{
    mb_cascade_run *run = &((bake *)context)->run;
    *done = (double)run->most_landed / (run->cast.marble_count + 1);
    return mb_cascade_control(run);
}

static bool paint(void *context, mb_recorder *recorder, mb_bake_result *result, mb_error *error)
{
    const bake *self = context;
    uint8_t *colors = malloc((size_t)self->run.cast.marble_count);
    bool painted = (colors || mb_out_of_memory(error)) &&
                   mb_cascade_paint(&self->run, self->target, colors, result, error) &&
                   mb_recorder_paint(recorder, colors, error);
    free(colors);
    return painted;
}

bool mb_cascade_bake(const mb_bake_options *options, const char *folder, mb_progress progress,
                     mb_bake_result *result, mb_error *error)
{
    *result = (mb_bake_result){0};
    bake self = {.target = options->target};
    mb_cascade_run *run = &self.run;
    bool baked = mb_cascade_run_create(run, options, error) &&
                 mb_record_run((mb_running_machine){&self, control, paint, &run->cast, run->world,
                                                    run->speeds, NULL},
                               folder, progress, result, error);
    mb_cascade_run_destroy(run);
    return baked;
}
