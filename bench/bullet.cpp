// Bullet as a peer, on one thread: Debian builds it without BT_THREADSAFE, so it has no scheduler.
#include <BulletCollision/CollisionDispatch/btSphereBoxCollisionAlgorithm.h>
#include <btBulletDynamicsCommon.h>
#include <cmath>
#include <deque>

#include "peer.h"

// Two spheres have no contact until they overlap, so only short steps keep the overlap down.
// With 5 iterations `pile` ends above 2% even at 390 Hz.
const peer_effort peer_pile_effort = {360, 7}, peer_heap_effort = {480, 13};

static btDefaultCollisionConstructionInfo pools_for(const peer_scene *scene)
{
    btDefaultCollisionConstructionInfo pools;
    pools.m_defaultMaxPersistentManifoldPoolSize = 12 * scene->marble_count;
    pools.m_defaultMaxCollisionAlgorithmPoolSize = 12 * scene->marble_count;
    return pools;
}

struct peer_world {
    peer_world(const peer_scene *scene, peer_effort effort)
        : sphere(scene->radius), configuration(pools_for(scene)), step_rate(effort.step_rate)
    {
    }

    btSphereShape sphere;
    std::deque<btBoxShape> boxes;
    std::deque<btRigidBody> marbles, walls, floors;
    btDefaultCollisionConfiguration configuration;
    btSphereBoxCollisionAlgorithm::CreateFunc sphere_box, box_sphere;
    btCollisionDispatcher dispatcher{&configuration};
    btDbvtBroadphase broadphase;
    btSequentialImpulseConstraintSolver solver;
    btDiscreteDynamicsWorld dynamics{&dispatcher, &broadphase, &solver, &configuration};
    float step_rate;
};

static void tune(peer_world *world, const peer_scene *scene, peer_effort effort)
{
    // The default for these pairs is the general convex algorithm.
    world->box_sphere.m_swapped = true;
    world->dispatcher.registerCollisionCreateFunc(SPHERE_SHAPE_PROXYTYPE, BOX_SHAPE_PROXYTYPE,
                                                  &world->sphere_box);
    world->dispatcher.registerCollisionCreateFunc(BOX_SHAPE_PROXYTYPE, SPHERE_SHAPE_PROXYTYPE,
                                                  &world->box_sphere);
    // Bounding boxes grow by these, 2 cm and 5 cm unless set, for bodies a metre across.
    gContactBreakingThreshold = 0.001f;
    gDbvtMargin = 0.002f;
    world->dispatcher.setDispatcherFlags(0); // that threshold is in metres, not in radii
    btContactSolverInfo &solver = world->dynamics.getSolverInfo();
    solver.m_numIterations = effort.iterations;
    solver.m_warmstartingFactor = 0.92f;
    solver.m_splitImpulse = false; // it is slower here, and overlaps more
    solver.m_restitutionVelocityThreshold = scene->bounce_speed;
}

static btRigidBody &make_body(std::deque<btRigidBody> &bodies, const peer_scene *scene,
                              btCollisionShape *shape, peer_vec at, float mass)
{
    btRigidBody::btRigidBodyConstructionInfo info(mass, nullptr, shape);
    shape->calculateLocalInertia(mass, info.m_localInertia);
    info.m_startWorldTransform.setOrigin(btVector3(at.x, at.y, at.z));
    // A contact has the product of its two bodies' values.
    info.m_friction = std::sqrt(scene->friction);
    info.m_restitution = std::sqrt(scene->restitution);
    btRigidBody &body = bodies.emplace_back(info);
    body.setActivationState(DISABLE_DEACTIVATION);
    body.setFlags(0); // a sphere has no gyroscopic force to work out
    return body;
}

peer_world *peer_create(const peer_scene *scene, peer_effort effort, int)
{
    auto *world = new peer_world(scene, effort);
    tune(world, scene, effort);
    world->dynamics.setGravity(btVector3(0, -scene->gravity, 0));
    for (int i = 0; i < scene->slab_count; i++) {
        peer_slab slab = scene->slabs[i];
        btBoxShape &box = world->boxes.emplace_back(
            btVector3(slab.half_size.x, slab.half_size.y, slab.half_size.z));
        btRigidBody &body =
            make_body(slab.is_floor ? world->floors : world->walls, scene, &box, slab.middle, 0);
        if (slab.is_floor)
            body.setCollisionFlags(btCollisionObject::CF_KINEMATIC_OBJECT);
        world->dynamics.addRigidBody(&body);
    }
    for (int i = 0; i < scene->marble_count; i++)
        world->dynamics.addRigidBody(
            &make_body(world->marbles, scene, &world->sphere, scene->marbles[i], 1));
    return world;
}

void peer_destroy(peer_world *world)
{
    delete world;
}

bool peer_step(peer_world *world, float lift)
{
    // Bullet takes a floor's velocity from how far it is from its interpolation transform. The
    // floor itself moves afterwards, or its move would count as an overlap too.
    const btVector3 move(0, lift, 0);
    for (btRigidBody &floor : world->floors)
        floor.getInterpolationWorldTransform().setOrigin(floor.getCenterOfMassPosition() - move);
    world->dynamics.stepSimulation(1 / world->step_rate, 0);
    for (btRigidBody &floor : world->floors)
        floor.translate(move);
    return true;
}

peer_vec peer_position(const peer_world *world, int marble)
{
    const btVector3 &position = world->marbles[marble].getCenterOfMassPosition();
    return {position.x(), position.y(), position.z()};
}

int peer_workers(const peer_world *)
{
    return 1;
}
