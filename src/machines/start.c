#include "machines/start.h"

mb_cast mb_assembly_cast(const mb_assembly *assembly, int marble_count, float marble_radius)
{
    return (mb_cast){.step_rate = MB_STEP_RATE,
                     .marble_radius = marble_radius,
                     .marble_count = marble_count,
                     .part_count = assembly->parts.count,
                     .drive_count = assembly->drives.count,
                     .landmark_count = assembly->landmarks.count,
                     .parts = assembly->parts.items,
                     .landmarks = assembly->landmarks.items};
}

static mb_vec3 random_in_ball(mb_random *random)
{
    mb_vec3 point = 1;
    while (mb_length(point) > 1)
        for (int axis = 0; axis < 3; axis++)
            point[axis] = mb_random_between(random, -1, 1);
    return point;
}

mb_world *mb_start_world(const mb_assembly *assembly, const mb_cast *cast, mb_start start,
                         mb_random *random, mb_error *error)
{
    mb_instant first;
    bool assembled = !assembly->out_of_memory || mb_out_of_memory(error);
    if (!assembled || !mb_instant_create(&first, cast, error))
        return NULL;
    for (int marble = 0; marble < cast->marble_count; marble++) {
        first.positions[marble] =
            start.place(start.machine, marble) + random_in_ball(random) * start.jitter;
        mb_vec3 axis = random_in_ball(random);
        first.rotations[marble] = mb_quat_normalize((mb_quat){axis.x, axis.y, axis.z, 0.5f});
    }
    mb_world *world = mb_world_create(&(mb_world_options){.positions = first.positions,
                                                          .rotations = first.rotations,
                                                          .compartments = start.compartments,
                                                          .beams = assembly->beams.items,
                                                          .beam_count = assembly->beams.count,
                                                          .parts = cast->parts,
                                                          .drives = assembly->drives.items,
                                                          .surfaces = start.surfaces,
                                                          .marble_count = cast->marble_count,
                                                          .part_count = cast->part_count,
                                                          .drive_count = cast->drive_count,
                                                          .marble_radius = cast->marble_radius,
                                                          .workers = start.workers},
                                      error);
    mb_instant_destroy(&first);
    return world;
}
