#include "machines/bake.h"

#include <stdlib.h>
#include <string.h>

#include "physics/rubs.h"

static bool record_rubs(const mb_world *world, mb_recorder *recorder, mb_error *error)
{
    mb_rub_list rubs = {0};
    bool recorded = mb_world_rubs(world, &rubs, error) &&
                    mb_recorder_add_rubs(recorder, rubs.items, rubs.count, error);
    free(rubs.items);
    return recorded;
}

static bool record_steps(mb_running_machine machine, mb_recorder *recorder, mb_progress progress,
                         mb_error *error)
{
    mb_recorder_use_workers(recorder, mb_world_look(machine.world).workers);
    for (int step = 0;; step++) {
        double done = 0;
        bool running = machine.control(machine.run, &done);
        mb_world_view view = mb_world_look(machine.world);
        mb_instant_view instant = {view.positions, view.rotations, view.drives, machine.leds};
        if (!mb_recorder_add(recorder, instant, view.hits, view.hit_count, error) ||
            (step % (MB_STEP_RATE / MB_RUB_RATE) == 0 &&
             !record_rubs(machine.world, recorder, error)))
            return false;
        if (!running)
            break;
        if (!mb_may_go_on(progress, error) || !mb_world_step(machine.world, machine.speeds, error))
            return false;
        if (step % (MB_STEP_RATE / 4) == 0)
            mb_report_progress(progress, "baking", done);
    }
    mb_report_progress(progress, "baking", 1);
    return true;
}

bool mb_record_run(mb_running_machine machine, const char *folder, mb_progress progress,
                   mb_bake_result *result, mb_error *error)
{
    // Unless the cast is painted, this writes its colours out, before the first step.
    mb_recorder *recorder = mb_recorder_create(folder, machine.cast, error);
    bool recorded = recorder && record_steps(machine, recorder, progress, error) &&
                    machine.read_result(machine.run, recorder, result, error) &&
                    mb_recorder_finish(recorder, error);
    mb_recorder_destroy(recorder);
    if (!recorded)
        mb_bake_result_destroy(result);
    return recorded;
}

mb_bake_result mb_begin_result(const mb_world *world, const mb_cast *cast, int lanes, int rows)
{
    size_t count = (size_t)lanes * (size_t)rows;
    uint8_t *cells = malloc(count);
    if (cells)
        memset(cells, MB_EMPTY_CELL, count);
    return (mb_bake_result){
        .picture = {lanes, rows, cast->palette, cells},
        .painted = cast->painted,
        .marbles = cast->marble_count,
        .duration = mb_world_look(world).time,
        .marble_radius = cast->marble_radius,
        .max_overlap = mb_world_look(world).max_overlap,
        .state_hash = mb_world_hash(world),
    };
}
