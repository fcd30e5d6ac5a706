// Runs a sorter to its end, recording every step.
#include "machines/sorter/run.h"

static bool record(mb_recorder *recorder, const mb_sorter_run *run, mb_error *error)
{
    mb_world_view view = mb_world_look(run->world);
    mb_instant_view instant = {view.positions, view.rotations, view.drives, run->leds};
    return mb_recorder_add(recorder, instant, view.hits, view.hit_count, error);
}

static bool run_to_end(mb_sorter_run *run, mb_recorder *recorder, mb_progress progress,
                       mb_error *error)
{
    for (int step = 0;; step++) {
        mb_sorter_control(run);
        if (!record(recorder, run, error))
            return false;
        if (mb_sorter_has_finished(run) || mb_sorter_has_stalled(run))
            break;
        if (!mb_sorter_advance(run, error))
            return false;
        if (step % (MB_STEP_RATE / 4) == 0)
            mb_report_progress(progress, "baking",
                               (double)run->placed / (run->cast.marble_count + 1));
    }
    mb_report_progress(progress, "baking", 1);
    return mb_recorder_finish(recorder, error);
}

bool mb_sorter_bake(const mb_sorter_options *options, const char *folder, mb_progress progress,
                    mb_sorter_result *result, mb_error *error)
{
    *result = (mb_sorter_result){0};
    mb_sorter_run run;
    // The recorder writes the colours out as it is created, before the first step.
    mb_recorder *recorder = mb_sorter_run_create(&run, options, error)
                                ? mb_recorder_create(folder, &run.cast, error)
                                : NULL;
    bool baked = recorder && run_to_end(&run, recorder, progress, error) &&
                 mb_sorter_read_result(&run, result, error);
    mb_recorder_destroy(recorder);
    mb_sorter_run_destroy(&run);
    return baked;
}
