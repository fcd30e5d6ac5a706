// The `pile` benchmark in Box3D, tuned for marbles of this size, to set beside `marbles bench
// pile`.
#include <box3d/box3d.h>
#include <box3d/constants.h>
#include <stdio.h>
#include <time.h>

#include "physics/pile.h"

enum {
    STEP_RATE = 240,
    SUB_STEPS = 8,
    WORKERS = 2,
};

typedef struct {
    b3WorldId world;
    b3BodyId floors[MB_PILE_BOXES], marbles[MB_PILE_MARBLES];
    int step;
} pile;

static b3WorldId create_world(void)
{
    // This shrinks the slop and the contact margins, which are meant for bodies a metre across.
    b3SetLengthUnitsPerMeter(0.1f);
    b3WorldDef def = b3DefaultWorldDef();
    def.gravity = (b3Vec3){0, -9.81f, 0};
    // These two speeds shrank with the unit. At 0.3 m/s, contacts push out too slowly to keep up.
    def.restitutionThreshold = 1;
    def.contactSpeed = 3;
    def.contactHertz = STEP_RATE * SUB_STEPS / 8.0f; // the stiffest that Box3D allows
    def.enableSleep = false;
    def.workerCount = WORKERS; // without task callbacks, Box3D starts its own threads
    return b3CreateWorld(&def);
}

static b3BodyId create_body(b3WorldId world, b3BodyType type, mb_vec3 position)
{
    b3BodyDef def = b3DefaultBodyDef();
    def.type = type;
    def.position = (b3Pos){position.x, position.y, position.z};
    return b3CreateBody(world, &def);
}

static b3ShapeDef surface(void)
{
    b3ShapeDef def = b3DefaultShapeDef();
    def.baseMaterial.friction = MB_PILE_FRICTION;
    def.baseMaterial.restitution = MB_PILE_RESTITUTION;
    return def;
}

static b3BodyId create_slab(b3WorldId world, b3BodyType type, mb_vec3 middle, mb_vec3 half_size)
{
    b3BodyId body = create_body(world, type, middle);
    b3ShapeDef shape = surface();
    b3BoxHull hull = b3MakeBoxHull(half_size.x, half_size.y, half_size.z);
    b3CreateHullShape(body, &shape, &hull.base);
    return body;
}

// Returns its floor.
static b3BodyId create_box(b3WorldId world, mb_vec3 origin)
{
    float thick = MB_PILE_WALL / 2;
    float wide = MB_PILE_BOX_WIDTH / 2 + thick;
    float high = MB_PILE_BOX_HEIGHT / 2;
    mb_vec3 middle = origin + MB_Y * (high - thick);
    for (int sign = -1; sign <= 1; sign += 2) {
        create_slab(world, b3_staticBody, middle + MB_X * (sign * wide),
                    MB_VEC3(thick, high, wide));
        create_slab(world, b3_staticBody, middle + MB_Z * (sign * wide),
                    MB_VEC3(wide, high, thick));
    }
    return create_slab(world, b3_kinematicBody, origin - MB_Y * thick, MB_VEC3(wide, thick, wide));
}

static void build(pile *scene)
{
    scene->world = create_world();
    for (int box = 0; box < MB_PILE_BOXES; box++)
        scene->floors[box] = create_box(scene->world, MB_X * ((float)box * MB_PILE_BOX_PITCH));
    b3ShapeDef shape = surface();
    for (int i = 0; i < MB_PILE_MARBLES; i++) {
        scene->marbles[i] = create_body(scene->world, b3_dynamicBody, mb_pile_start(i));
        b3CreateSphereShape(scene->marbles[i], &shape, &(b3Sphere){.radius = MB_PILE_RADIUS});
    }
}

static mb_vec3 position_of(b3BodyId body)
{
    b3Pos position = b3Body_GetPosition(body);
    return MB_VEC3(position.x, position.y, position.z);
}

static float floor_height(const pile *scene, int box)
{
    return position_of(scene->floors[box]).y + MB_PILE_WALL / 2;
}

static void run(pile *scene, int seconds)
{
    for (int i = 0; i < seconds * STEP_RATE; i++) {
        scene->step++;
        float height =
            MB_PILE_AMPLITUDE * (float)mb_sin(2 * MB_PI * MB_PILE_HERTZ * scene->step / STEP_RATE);
        for (int box = 0; box < MB_PILE_BOXES; box++)
            b3Body_SetLinearVelocity(
                scene->floors[box],
                (b3Vec3){0, (height - floor_height(scene, box)) * STEP_RATE, 0});
        b3World_Step(scene->world, 1.0f / STEP_RATE, SUB_STEPS);
    }
}

// Against marbles, walls and floors, as a share of a diameter.
static float max_overlap(const pile *scene)
{
    float deepest = 0;
    for (int i = 0; i < MB_PILE_MARBLES; i++) {
        int box = i / MB_PILE_MARBLES_PER_BOX;
        mb_vec3 at = position_of(scene->marbles[i]);
        float out = mb_max(fabsf(at.x - (float)box * MB_PILE_BOX_PITCH), fabsf(at.z));
        float clearance = mb_min(MB_PILE_BOX_WIDTH / 2 - out, at.y - floor_height(scene, box));
        deepest = mb_max(deepest, MB_PILE_RADIUS - clearance);
        for (int j = 0; j < i; j++)
            deepest = mb_max(deepest,
                             2 * MB_PILE_RADIUS - mb_length(at - position_of(scene->marbles[j])));
    }
    return deepest / (2 * MB_PILE_RADIUS);
}

static double now(void)
{
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + (double)time.tv_nsec * 1e-9;
}

int main(void)
{
    pile scene = {0};
    build(&scene);
    run(&scene, MB_PILE_SETTLE_SECONDS);
    double start = now();
    run(&scene, MB_PILE_TIMED_SECONDS);
    double wall = now() - start;
    printf("{\"wall_per_sim_s\": %.4f, \"max_overlap\": %.4f, \"workers\": %d}\n",
           wall / MB_PILE_TIMED_SECONDS, max_overlap(&scene), b3World_GetWorkerCount(scene.world));
    b3DestroyWorld(scene.world);
    return 0;
}
