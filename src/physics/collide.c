// Turns a shard's links into this step's contacts, each a plane with a gap.
#include <string.h>

#include "physics/state.h"

// A drive that stalls stops at this overlap, as a share of a radius: about 230 marble weights.
#define STALL_DEPTH 0.02f
#define SEAM_ALLOWANCE 0.0004f // share of a radius
#define ADVANCEMENTS 6
#define MASK_COLORS 64

// What a marble may touch, seen from the marble.
typedef struct {
    const mb_collider *collider; // NULL for a marble
    mb_vec3 center;              // of that marble
    mb_vec3 closing_velocity;    // the marble's, relative to it
} obstacle;

static inline mb_nearest gap_to(const obstacle *other, mb_vec3 center, float radius)
{
    if (other->collider) {
        mb_nearest nearest = mb_collider_nearest(other->collider, center);
        nearest.distance -= radius;
        return nearest;
    }
    mb_vec3 apart = center - other->center;
    float distance = mb_length(apart);
    return (mb_nearest){.normal = distance > 0 ? apart / distance : MB_Y,
                        .distance = distance - 2 * radius};
}

// The plane at the nearest point would stop a marble that is only going to pass by: over the seam
// between flush parts, for one. Advancing along its path finds the plane where it really lands, or
// one that it clears.
static inline mb_nearest plane_ahead(const obstacle *other, mb_vec3 center, float radius,
                                     mb_nearest plane)
{
    mb_vec3 path = other->closing_velocity * MB_STEP_SECONDS;
    for (int i = 0; i < ADVANCEMENTS && plane.distance > 0 && !plane.in_bore; i++) {
        float approach = -mb_dot(path, plane.normal);
        if (approach <= plane.distance)
            break;
        mb_vec3 advance = path * (plane.distance / approach);
        mb_nearest ahead = gap_to(other, center + advance, radius);
        if (ahead.distance > 0 && mb_dot(path, ahead.normal) > 0) {
            // It has gone by already, so the plane that it clears lies along its path.
            mb_vec3 aside = ahead.normal - path * (mb_dot(path, ahead.normal) / mb_dot(path, path));
            return (mb_nearest){.normal = mb_normalize(aside), .distance = ahead.distance};
        }
        float gap = ahead.distance - mb_dot(advance, ahead.normal);
        if (gap < 0)
            break;
        plane = (mb_nearest){.normal = ahead.normal, .distance = gap};
    }
    return plane;
}

// No two contacts of one colour share a marble.
static inline int take_color(mb_neighborhood *a, mb_neighborhood *b)
{
    uint64_t available = ~(a->colors | b->colors);
    if (!available) {
        int color = 1 + (a->last_color > b->last_color ? a->last_color : b->last_color);
        a->last_color = b->last_color = color;
        return color;
    }
    int color = __builtin_ctzll(available);
    a->colors |= (uint64_t)1 << color;
    b->colors |= (uint64_t)1 << color;
    return color;
}

static void note_crushing(const mb_world *world, mb_shard *shard, const mb_motion *motion,
                          mb_vec3 point, mb_vec3 normal)
{
    mb_vec3 forward = motion->axis;
    if (motion->kind == MB_SPIN)
        forward = mb_cross(motion->axis, point - motion->pivot);
    if (motion->kind == MB_CRANK)
        forward *= (float)mb_cos(motion->gear * world->next_drive_positions[motion->drive]);
    shard->blocked[motion->drive] |=
        motion->gear * mb_dot(forward, normal) > 0 ? MB_FORWARD : MB_BACKWARD;
}

static inline void describe(mb_contact *contact, mb_nearest plane, const mb_surface *surface)
{
    contact->plane = (mb_row){plane.normal.x,       plane.normal.y,    plane.normal.z,
                              plane.distance,       surface->friction, surface->rolling_resistance,
                              surface->restitution, surface->hertz};
}

// Whether the link can close in this step. It is measured only once the marble and its obstacle
// have moved far enough to have used up its clearance.
static inline bool is_close(mb_link *link, const obstacle *other, mb_vec3 center, float radius,
                            mb_travel both, mb_nearest *plane)
{
    link->clearance -= both.last;
    if (link->clearance >= both.sweep)
        return false;
    *plane = gap_to(other, center, radius);
    link->clearance = plane->distance;
    if (plane->distance < both.sweep)
        return true;
    link->impulses = 0;
    return false;
}

static inline bool touch_part(mb_world *world, mb_shard *shard, mb_link *link, mb_contact *contact)
{
    int marble = contact->marble;
    const mb_collider *collider = &world->colliders[~link->other];
    mb_travel own = world->travel[marble];
    mb_travel both = {own.last + collider->last_travel, own.sweep + collider->travel};
    mb_vec3 center = world->positions[marble];
    obstacle other = {.collider = collider};
    mb_nearest plane;
    if (!is_close(link, &other, center, world->radius, both, &plane))
        return false;

    mb_vec3 point = center - plane.normal * world->radius;
    if (collider->part.motion.kind != MB_FIXED && plane.distance < -STALL_DEPTH * world->radius)
        note_crushing(world, shard, &collider->part.motion, point, plane.normal);
    mb_vec3 velocity = mb_collider_velocity(collider, point);
    other.closing_velocity = mb_body_velocity(&world->bodies[marble]) - velocity;
    // A marble's weight sinks it a few micrometres, which must not make a step of a flush edge.
    bool arriving = !mb_was_touching(link->impulses) && !plane.in_bore;
    float allowance = arriving ? mb_min(SEAM_ALLOWANCE * world->radius, 0.01f * own.last) : 0;
    plane.distance += allowance;
    describe(contact, plane_ahead(&other, center, world->radius - allowance, plane),
             &world->surfaces[collider->part.material]);
    contact->bore.xyz = plane.bore_axis;
    contact->bore.w = plane.in_bore ? collider->part.radius - world->radius : 0;
    contact->part_motion =
        mb_motion_row(velocity + collider->belt_velocity, collider->spin * world->radius);
    return true;
}

static inline bool touch_marble(mb_world *world, mb_link *link, mb_contact *contact)
{
    int a = contact->marble, b = link->other;
    mb_travel both = {world->travel[a].last + world->travel[b].last,
                      world->travel[a].sweep + world->travel[b].sweep};
    obstacle other = {.center = world->positions[b]};
    mb_nearest plane;
    if (!is_close(link, &other, world->positions[a], world->radius, both, &plane))
        return false;
    other.closing_velocity =
        mb_body_velocity(&world->bodies[a]) - mb_body_velocity(&world->bodies[b]);
    describe(contact, plane_ahead(&other, world->positions[a], world->radius, plane),
             &world->surfaces[MB_MARBLE]);
    return true;
}

static bool collide_marble(mb_world *world, mb_shard *shard, int marble)
{
    mb_neighborhood *own = &world->neighborhoods[marble];
    if ((own->needs_parts && !mb_link_parts(world, marble)) ||
        !mb_reserve(&shard->contacts, shard->contacts.count + own->links.count))
        return false;
    int first = shard->contacts.count, parts_touched = 0;
    for (int i = 0; i < own->links.count; i++) {
        mb_link *link = &own->links.items[i];
        mb_contact *contact = &shard->contacts.items[shard->contacts.count];
        contact->marble = marble;
        if (link->other < 0 ? !touch_part(world, shard, link, contact)
                            : !touch_marble(world, link, contact))
            continue;
        contact->other = link->other;
        contact->impulses = &link->impulses;
        contact->color =
            link->other < 0 ? parts_touched++ : take_color(own, &world->neighborhoods[link->other]);
        shard->deepest = mb_max(shard->deepest, -link->clearance);
        shard->contacts.count++;
    }
    own->work = shard->contacts.count - first;
    return true;
}

bool mb_collide(mb_world *world, mb_shard *shard)
{
    shard->contacts.count = 0;
    shard->deepest = 0;
    memset(shard->blocked, 0, (size_t)world->drive_count);
    for (int i = 0; i < shard->marbles.count; i++) {
        mb_neighborhood *neighborhood = &world->neighborhoods[shard->marbles.items[i]];
        neighborhood->colors = 0;
        neighborhood->last_color = MASK_COLORS - 1;
    }
    for (int i = 0; i < shard->marbles.count; i++)
        if (!collide_marble(world, shard, shard->marbles.items[i]))
            return false;
    return true;
}
