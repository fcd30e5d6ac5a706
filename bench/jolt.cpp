// Jolt as a peer. Its iterations are velocity steps.
#include <Jolt/Jolt.h>

#include <Jolt/Core/Factory.h>
#include <Jolt/Core/JobSystemThreadPool.h>
#include <Jolt/Core/TempAllocator.h>
#include <Jolt/Physics/Body/BodyCreationSettings.h>
#include <Jolt/Physics/Collision/BroadPhase/BroadPhaseLayerInterfaceTable.h>
#include <Jolt/Physics/Collision/Shape/BoxShape.h>
#include <Jolt/Physics/Collision/Shape/SphereShape.h>
#include <Jolt/Physics/PhysicsSystem.h>
#include <Jolt/RegisterTypes.h>
#include <vector>

#include "peer.h"

using namespace JPH;

// With all of an overlap undone in each position step, few steps a second are enough. With
// 4 iterations `pile` ends at 2.2%, as does a heap of 5,000 with 11.
const peer_effort peer_pile_effort = {105, 5}, peer_heap_effort = {180, 13};

namespace
{

enum : ObjectLayer {
    SLABS,
    MARBLES,
    LAYER_COUNT
};

struct SkipSlabPairs : ObjectLayerPairFilter {
    bool ShouldCollide(ObjectLayer a, ObjectLayer b) const override
    {
        return a == MARBLES || b == MARBLES;
    }
};

constexpr uint CONTACTS_PER_MARBLE = 8, PAIRS_PER_MARBLE = 16, SCRATCH_BYTES_PER_MARBLE = 8192;

PhysicsSettings tuned_settings(const peer_scene *scene, peer_effort effort)
{
    PhysicsSettings settings;
    settings.mNumVelocitySteps = effort.iterations;
    settings.mNumPositionSteps = 2;
    settings.mBaumgarte = 1;
    // Both are 2 cm unless set, for bodies a metre across. The second is a step at 0.8 m/s.
    settings.mPenetrationSlop = 0.0002f;
    settings.mSpeculativeContactDistance = 0.8f / (float)effort.step_rate;
    settings.mMinVelocityForRestitution = scene->bounce_speed;
    settings.mAllowSleeping = false;
    settings.mDeterministicSimulation = false; // it would sort the contacts
    return settings;
}

} // namespace

struct peer_world {
    peer_world(const peer_scene *scene, peer_effort effort, int workers)
        : scratch((scene->marble_count + 1024) * size_t{SCRATCH_BYTES_PER_MARBLE}),
          jobs(cMaxPhysicsJobs, cMaxPhysicsBarriers, workers - 1), // the caller works too
          step_rate(effort.step_rate)
    {
    }

    TempAllocatorImpl scratch;
    JobSystemThreadPool jobs;
    BroadPhaseLayerInterfaceTable layers{LAYER_COUNT, LAYER_COUNT};
    ObjectVsBroadPhaseLayerFilter every_layer;
    SkipSlabPairs pairs;
    PhysicsSystem system;
    std::vector<Body *> marbles, floors;
    float step_rate;
};

static Body *add_body(peer_world *world, const peer_scene *scene, const Shape *shape, peer_vec at,
                      EMotionType type)
{
    BodyCreationSettings settings(shape, RVec3(at.x, at.y, at.z), Quat::sIdentity(), type,
                                  type == EMotionType::Dynamic ? MARBLES : SLABS);
    settings.mFriction = scene->friction;
    settings.mRestitution = scene->restitution;
    settings.mLinearDamping = settings.mAngularDamping = 0;
    settings.mMaxAngularVelocity = 1000;
    settings.mUseManifoldReduction = false; // a sphere has one point of contact
    BodyInterface &bodies = world->system.GetBodyInterfaceNoLock();
    Body *body = bodies.CreateBody(settings);
    bodies.AddBody(body->GetID(), EActivation::Activate);
    return body;
}

peer_world *peer_create(const peer_scene *scene, peer_effort effort, int workers)
{
    RegisterDefaultAllocator();
    Factory::sInstance = new Factory;
    RegisterTypes();
    auto *world = new peer_world(scene, effort, workers);
    for (ObjectLayer layer : {SLABS, MARBLES})
        world->layers.MapObjectToBroadPhaseLayer(layer, BroadPhaseLayer(layer));
    world->system.Init(
        scene->marble_count + scene->slab_count, 0, scene->marble_count * PAIRS_PER_MARBLE,
        scene->marble_count * CONTACTS_PER_MARBLE, world->layers, world->every_layer, world->pairs);
    world->system.SetPhysicsSettings(tuned_settings(scene, effort));
    world->system.SetGravity(Vec3(0, -scene->gravity, 0));
    for (int i = 0; i < scene->slab_count; i++) {
        peer_slab slab = scene->slabs[i];
        Vec3 half_size(slab.half_size.x, slab.half_size.y, slab.half_size.z);
        Body *body = add_body(world, scene, new BoxShape(half_size, 0), slab.middle,
                              slab.is_floor ? EMotionType::Kinematic : EMotionType::Static);
        if (slab.is_floor)
            world->floors.push_back(body);
    }
    Ref<Shape> sphere = new SphereShape(scene->radius);
    for (int i = 0; i < scene->marble_count; i++)
        world->marbles.push_back(
            add_body(world, scene, sphere, scene->marbles[i], EMotionType::Dynamic));
    world->system.OptimizeBroadPhase();
    return world;
}

void peer_destroy(peer_world *world)
{
    delete world;
    UnregisterTypes();
    delete Factory::sInstance;
}

bool peer_step(peer_world *world, float lift)
{
    for (Body *floor : world->floors)
        floor->SetLinearVelocity(Vec3(0, lift * world->step_rate, 0));
    return world->system.Update(1 / world->step_rate, 1, &world->scratch, &world->jobs) ==
           EPhysicsUpdateError::None;
}

peer_vec peer_position(const peer_world *world, int marble)
{
    Vec3 position(world->marbles[marble]->GetPosition());
    return {position.GetX(), position.GetY(), position.GetZ()};
}

int peer_workers(const peer_world *world)
{
    return world->jobs.GetMaxConcurrency();
}
