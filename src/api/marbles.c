// The calls of include/marbles/marbles.h, over physics/world.h.
#include <stdlib.h>

#include "api/error.h"
#include "api/options.h"

struct marbles_world {
    mb_world *solver;
    mb_part *parts;
    float *still_motors; // all zero
    int marble_count, part_count, motor_count;
    mb_error failure; // of the step that stopped the world
};

static bool start(marbles_world *world, const marbles_options *options, mb_error *error)
{
    int count = world->marble_count = options->marble_count;
    world->part_count = options->part_count;
    world->motor_count = options->motor_count;
    // One more of each, as calloc may give NULL for none.
    world->parts = calloc((size_t)world->part_count + 1, sizeof *world->parts);
    world->still_motors = calloc((size_t)world->motor_count + 1, sizeof *world->still_motors);
    mb_drive *drives = calloc((size_t)world->motor_count + 1, sizeof *drives);
    mb_vec3 *vectors = calloc(2 * (size_t)count, sizeof *vectors); // positions, then velocities
    if ((world->parts && world->still_motors && drives && vectors) || mb_out_of_memory(error)) {
        for (int i = 0; i < count; i++) {
            vectors[i] = mb_import_vec3(options->positions[i]);
            vectors[count + i] = options->velocities ? mb_import_vec3(options->velocities[i]) : 0;
        }
        for (int i = 0; i < world->part_count; i++)
            world->parts[i] = mb_import_part(&options->parts[i]);
        for (int i = 0; i < world->motor_count; i++)
            drives[i] = (mb_drive){options->motors[i].stroke,
                                   options->motors[i].stalls ? MB_USUAL_STALL_FORCE : 0};
        mb_surface surfaces[MB_MATERIAL_COUNT] = {0};
        for (int i = 0; i < options->surface_count; i++)
            surfaces[i] =
                (mb_surface){.friction = options->surfaces[i].friction,
                             .restitution = options->surfaces[i].restitution,
                             .rolling_resistance = options->surfaces[i].rolling_resistance};
        world->solver = mb_world_create(&(mb_world_options){.positions = vectors,
                                                            .velocities = vectors + count,
                                                            .parts = world->parts,
                                                            .drives = drives,
                                                            .surfaces = surfaces,
                                                            .marble_count = count,
                                                            .part_count = world->part_count,
                                                            .drive_count = world->motor_count,
                                                            .marble_radius = options->radius,
                                                            .workers = options->workers},
                                        error);
    }
    free(drives);
    free(vectors);
    return world->solver != NULL;
}

marbles_world *marbles_create(const marbles_options *options, marbles_error *error)
{
    marbles_options checked = options ? *options : (marbles_options){0};
    mb_error cause;
    marbles_world *world = calloc(1, sizeof *world);
    if ((world || mb_out_of_memory(&cause)) && mb_check_options(&checked, &cause) &&
        start(world, &checked, &cause))
        return world;
    marbles_destroy(world);
    mb_export_error(&cause, error);
    return NULL;
}

void marbles_destroy(marbles_world *world)
{
    if (!world)
        return;
    mb_world_destroy(world->solver);
    free(world->parts);
    free(world->still_motors);
    free(world);
}

bool marbles_step(marbles_world *world, const float *motor_speeds, marbles_error *error)
{
    const float *speeds = motor_speeds ? motor_speeds : world->still_motors;
    for (int i = 0; i < world->motor_count; i++) {
        if (!isfinite(speeds[i])) {
            mb_error cause;
            mb_set_error(&cause, MB_BAD_INPUT, "motor_speeds[%d] is not finite", i);
            return mb_export_error(&cause, error);
        }
    }
    return (world->failure.status == MB_OK &&
            mb_world_step(world->solver, speeds, &world->failure)) ||
           mb_export_error(&world->failure, error);
}

marbles_status marbles_get_status(const marbles_world *world)
{
    mb_world_view view = mb_world_look(world->solver);
    return (marbles_status){view.time, view.overlap};
}

static marbles_vec3 export_vec3(mb_vec3 v)
{
    return (marbles_vec3){v.x, v.y, v.z};
}

static marbles_pose export_pose(mb_pose pose)
{
    mb_quat q = pose.rotation;
    return (marbles_pose){export_vec3(pose.position), {q.x, q.y, q.z, q.w}};
}

bool marbles_get_marble(const marbles_world *world, int index, marbles_marble *marble)
{
    if (index < 0 || index >= world->marble_count)
        return false;
    mb_world_view view = mb_world_look(world->solver);
    *marble = (marbles_marble){export_pose((mb_pose){view.positions[index], view.rotations[index]}),
                               export_vec3(mb_world_velocity(world->solver, index)),
                               export_vec3(mb_world_spin(world->solver, index))};
    return true;
}

bool marbles_get_part(const marbles_world *world, int index, marbles_pose *pose)
{
    if (index < 0 || index >= world->part_count)
        return false;
    *pose = export_pose(mb_part_pose(&world->parts[index], mb_world_look(world->solver).drives));
    return true;
}
