#include "physics/pile.h"

#include <omp.h>

#include "physics/world.h"

enum {
    PARTS_PER_BOX = 5
};

static void build_box(mb_part *parts, int box)
{
    const float half_wall = MB_PILE_WALL / 2, out = MB_PILE_BOX_WIDTH / 2 + half_wall;
    const float half_height = MB_PILE_BOX_HEIGHT / 2;
    mb_vec3 middle = MB_X * ((float)box * MB_PILE_BOX_PITCH);
    parts[0] = (mb_part){.pose = {middle - MB_Y * half_wall, MB_NO_ROTATION},
                         .half_size = {out, half_wall, out},
                         .motion = {.kind = MB_CRANK, .axis = MB_Y * MB_PILE_AMPLITUDE, .gear = 1}};
    const mb_vec3 sides[] = {MB_X, -MB_X, MB_Z, -MB_Z};
    for (int i = 0; i < 4; i++)
        parts[1 + i] = (mb_part){
            .pose = {middle + sides[i] * out + MB_Y * (half_height - half_wall), MB_NO_ROTATION},
            .half_size = {i < 2 ? half_wall : out, half_height, i < 2 ? out : half_wall}};
}

static bool run(mb_world *world, int seconds, mb_error *error)
{
    const float crank_speed = (float)(2 * MB_PI) * MB_PILE_HERTZ;
    for (int step = 0; step < seconds * MB_STEP_RATE; step++)
        if (!mb_world_step(world, &crank_speed, error))
            return false;
    return true;
}

bool mb_bench_pile(int workers, mb_pile_result *result, mb_error *error)
{
    mb_vec3 positions[MB_PILE_MARBLES];
    for (int i = 0; i < MB_PILE_MARBLES; i++)
        positions[i] = mb_pile_start(i);
    mb_part parts[MB_PILE_BOXES][PARTS_PER_BOX];
    for (int box = 0; box < MB_PILE_BOXES; box++)
        build_box(parts[box], box);
    const mb_surface surfaces[MB_MATERIAL_COUNT] = {
        [MB_MARBLE] = {.friction = MB_PILE_FRICTION, .restitution = MB_PILE_RESTITUTION}};
    mb_world *world =
        mb_world_create(&(mb_world_options){.positions = positions,
                                            .parts = (const mb_part *)parts,
                                            .drives = &(mb_drive){0},
                                            .surfaces = surfaces,
                                            .marble_count = MB_PILE_MARBLES,
                                            .part_count = MB_PILE_BOXES * PARTS_PER_BOX,
                                            .drive_count = 1,
                                            .marble_radius = MB_PILE_RADIUS,
                                            .workers = workers},
                        error);
    bool done = world && run(world, MB_PILE_SETTLE_SECONDS, error);
    double start = omp_get_wtime();
    done = done && run(world, MB_PILE_TIMED_SECONDS, error);
    if (done)
        *result = (mb_pile_result){(omp_get_wtime() - start) / MB_PILE_TIMED_SECONDS,
                                   mb_world_look(world).overlap, mb_world_hash(world)};
    mb_world_destroy(world);
    return done;
}
