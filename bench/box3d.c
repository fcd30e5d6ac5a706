// Box3D as a peer. Its iterations are sub-steps.
#include <box3d/box3d.h>
#include <box3d/constants.h>
#include <glib.h>

#include "peer.h"

// Impacts set the overlap, so more steps gain more than more sub-steps: `pile` ends at 2.2% at 360
// Hz with 2, and passes 2% at 240 Hz with 8 too, which is slower.
const peer_effort peer_pile_effort = {420, 2}, peer_heap_effort = {360, 3};

struct peer_world {
    b3WorldId id;
    peer_effort effort;
    b3BodyId *marbles, *floors;
    int floor_count;
};

static b3WorldId create_world(const peer_scene *scene, peer_effort effort, int workers)
{
    // This shrinks the slop and the contact margins, which are meant for bodies a metre across.
    b3SetLengthUnitsPerMeter(0.06f);
    b3WorldDef def = b3DefaultWorldDef();
    def.gravity = (b3Vec3){0, -scene->gravity, 0};
    // These two speeds shrank with the unit. Left so, contacts push out too slowly to keep up.
    def.restitutionThreshold = scene->bounce_speed;
    def.contactSpeed = 3;
    def.contactHertz = (float)(effort.step_rate * effort.iterations) / 8; // the most it allows
    def.contactDampingRatio = 5; // the default of 10 undoes overlap too slowly
    def.enableSleep = false;
    def.enableContinuous = false;
    def.workerCount = workers; // without task callbacks, Box3D starts its own threads
    return b3CreateWorld(&def);
}

static b3BodyId create_body(b3WorldId world, b3BodyType type, peer_vec position)
{
    b3BodyDef def = b3DefaultBodyDef();
    def.type = type;
    def.position = (b3Pos){position.x, position.y, position.z};
    return b3CreateBody(world, &def);
}

peer_world *peer_create(const peer_scene *scene, peer_effort effort, int workers)
{
    peer_world *world = g_new(peer_world, 1);
    *world = (peer_world){.id = create_world(scene, effort, workers),
                          .effort = effort,
                          .marbles = g_new(b3BodyId, scene->marble_count),
                          .floors = g_new(b3BodyId, scene->slab_count)};
    b3ShapeDef shape = b3DefaultShapeDef();
    shape.baseMaterial.friction = scene->friction;
    shape.baseMaterial.restitution = scene->restitution;
    for (int i = 0; i < scene->slab_count; i++) {
        peer_slab slab = scene->slabs[i];
        b3BodyId body =
            create_body(world->id, slab.is_floor ? b3_kinematicBody : b3_staticBody, slab.middle);
        b3BoxHull hull = b3MakeBoxHull(slab.half_size.x, slab.half_size.y, slab.half_size.z);
        b3CreateHullShape(body, &shape, &hull.base);
        if (slab.is_floor)
            world->floors[world->floor_count++] = body;
    }
    for (int i = 0; i < scene->marble_count; i++) {
        world->marbles[i] = create_body(world->id, b3_dynamicBody, scene->marbles[i]);
        b3CreateSphereShape(world->marbles[i], &shape, &(b3Sphere){.radius = scene->radius});
    }
    return world;
}

void peer_destroy(peer_world *world)
{
    b3DestroyWorld(world->id);
    g_free(world->marbles);
    g_free(world->floors);
    g_free(world);
}

bool peer_step(peer_world *world, float lift)
{
    float rate = (float)world->effort.step_rate;
    for (int i = 0; i < world->floor_count; i++)
        b3Body_SetLinearVelocity(world->floors[i], (b3Vec3){0, lift * rate, 0});
    b3World_Step(world->id, 1 / rate, world->effort.iterations);
    return true;
}

peer_vec peer_position(const peer_world *world, int marble)
{
    b3Pos position = b3Body_GetPosition(world->marbles[marble]);
    return (peer_vec){position.x, position.y, position.z};
}

int peer_workers(const peer_world *world)
{
    return b3World_GetWorkerCount(world->id);
}
