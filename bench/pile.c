#include "bench/pile.h"

#include <omp.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/random.h"
#include "physics/world.h"

#define LATTICE_PITCH 0.11f
#define JITTER 0.004f
#define SIDE_ROOM 0.02f // by which a box is wider than its lattice
#define HEAD_ROOM 0.54f // and taller
#define WALL 0.1f
#define BOX_PITCH 1.0f
#define AMPLITUDE 0.004f
#define HEAP_LAYERS 20.0

mb_pile mb_pile_scene(void)
{
    return (mb_pile){.boxes = 6,
                     .marbles_per_box = 150,
                     .lattice_side = 5,
                     .settle_seconds = 3,
                     .timed_seconds = 5};
}

mb_pile mb_heap_scene(int marbles)
{
    return (mb_pile){.boxes = 1,
                     .marbles_per_box = marbles,
                     .lattice_side = (int)ceil(sqrt(marbles / HEAP_LAYERS)),
                     .settle_seconds = 1.5,
                     .timed_seconds = 0.5};
}

static mb_vec3 floor_middle(int box)
{
    return MB_X * ((float)box * BOX_PITCH);
}

static int layer_of(const mb_pile *pile, int place)
{
    return 1 + place / (pile->lattice_side * pile->lattice_side);
}

mb_vec3 mb_pile_start(const mb_pile *pile, int marble)
{
    int side = pile->lattice_side, place = marble % pile->marbles_per_box;
    int column = place % side, row = place / side % side;
    float middle = (float)(side - 1) / 2;
    mb_vec3 at = MB_VEC3(column - middle, layer_of(pile, place), row - middle) * LATTICE_PITCH;
    mb_random random = {(uint64_t)marble};
    at.x += mb_random_between(&random, -JITTER, JITTER);
    at.z += mb_random_between(&random, -JITTER, JITTER);
    return at + floor_middle(marble / pile->marbles_per_box);
}

mb_part mb_pile_part(const mb_pile *pile, int part)
{
    const float half_wall = WALL / 2;
    float out = ((float)pile->lattice_side * LATTICE_PITCH + SIDE_ROOM) / 2 + half_wall;
    mb_vec3 base = floor_middle(part / MB_PILE_PARTS_PER_BOX) - MB_Y * half_wall;
    int wall = part % MB_PILE_PARTS_PER_BOX - 1;
    if (wall < 0)
        return (mb_part){.pose = {base, MB_NO_ROTATION},
                         .half_size = {out, half_wall, out},
                         .motion = {.kind = MB_CRANK, .axis = MB_Y * AMPLITUDE, .gear = 1}};
    const mb_vec3 sides[] = {MB_X, -MB_X, MB_Z, -MB_Z};
    float half_height =
        ((float)layer_of(pile, pile->marbles_per_box - 1) * LATTICE_PITCH + HEAD_ROOM) / 2;
    return (mb_part){
        .pose = {base + sides[wall] * out + MB_Y * half_height, MB_NO_ROTATION},
        .half_size = {wall < 2 ? half_wall : out, half_height, wall < 2 ? out : half_wall}};
}

// Not getrusage, whose peak starts at that of the parent process.
double mb_peak_resident_bytes(void)
{
    static const char key[] = "VmHWM:";
    double kilobytes = NAN;
    FILE *status = fopen("/proc/self/status", "r");
    if (!status)
        return kilobytes;
    for (char line[256]; fgets(line, sizeof line, status);)
        if (strncmp(line, key, strlen(key)) == 0)
            kilobytes = strtod(line + strlen(key), NULL);
    (void)fclose(status);
    return kilobytes * 1024;
}

static mb_world *create_world(const mb_pile *pile, int workers, mb_error *error)
{
    int marble_count = pile->boxes * pile->marbles_per_box;
    int part_count = pile->boxes * MB_PILE_PARTS_PER_BOX;
    mb_vec3 *positions = calloc((size_t)marble_count, sizeof *positions);
    mb_part *parts = calloc((size_t)part_count, sizeof *parts);
    const mb_surface surfaces[MB_MATERIAL_COUNT] = {
        [MB_MARBLE] = {.friction = MB_PILE_FRICTION, .restitution = MB_PILE_RESTITUTION}};
    mb_world *world = NULL;
    if ((positions && parts) || mb_out_of_memory(error)) {
        for (int i = 0; i < marble_count; i++)
            positions[i] = mb_pile_start(pile, i);
        for (int i = 0; i < part_count; i++)
            parts[i] = mb_pile_part(pile, i);
        world = mb_world_create(&(mb_world_options){.positions = positions,
                                                    .parts = parts,
                                                    .drives = &(mb_drive){0},
                                                    .surfaces = surfaces,
                                                    .marble_count = marble_count,
                                                    .part_count = part_count,
                                                    .drive_count = 1,
                                                    .marble_radius = MB_PILE_RADIUS,
                                                    .workers = workers},
                                error);
    }
    free(positions);
    free(parts);
    return world;
}

static bool run(mb_world *world, double seconds, mb_error *error)
{
    for (long step = 0; step < lround(seconds * MB_STEP_RATE); step++)
        if (!mb_world_step(world, &(float){MB_PILE_CRANK_SPEED}, error))
            return false;
    return true;
}

bool mb_bench_pile(const mb_pile *pile, int workers, mb_pile_result *result, mb_error *error)
{
    double bytes_before = mb_peak_resident_bytes();
    mb_world *world = create_world(pile, workers, error);
    bool done = world && run(world, pile->settle_seconds, error);
    double start = omp_get_wtime();
    done = done && run(world, pile->timed_seconds, error);
    if (done) {
        result->wall_per_sim_s = (omp_get_wtime() - start) / pile->timed_seconds;
        result->bytes_per_marble =
            (mb_peak_resident_bytes() - bytes_before) / (pile->boxes * pile->marbles_per_box);
        result->max_overlap = mb_world_look(world).overlap;
        result->state_hash = mb_world_hash(world);
    }
    mb_world_destroy(world);
    return done;
}
