// Turns a shard's links into this step's contacts, each a plane with a gap.
// Compiled for each instruction set.
#include <string.h>

#include "physics/colors.h"

#define PINCH_DEPTH 0.4f         // share of a radius; at 1 a marble would be forced through
#define SEAM_ALLOWANCE 0.0004f   // share of a radius
#define NOTABLE_APPROACH 0.0002f // share of a radius in a step; less cannot make a bump
#define PREFETCH_MARBLES 6
#define ADVANCEMENTS 6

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
__attribute__((always_inline)) static inline mb_nearest
plane_ahead(const obstacle *other, mb_vec3 center, float radius, mb_nearest plane)
{
    mb_vec3 path = other->closing_velocity * MB_STEP_SECONDS;
    for (int i = 0; i < ADVANCEMENTS && !plane.in_bore; i++) {
        float approach = -mb_dot(path, plane.normal);
        // Go on only if the gap is open and will shut. As one comparison, this is predictable.
        float overrun = approach - mb_max(plane.distance, NOTABLE_APPROACH * radius);
        if (mb_min(plane.distance, overrun) <= 0)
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

// By force, not overlap, which a row of marbles would hide in the contacts between them.
static inline bool is_crushing(const mb_world *world, const mb_motion *motion, const mb_link *link)
{
    return motion->kind != MB_FIXED &&
           link->impulses.s3 > world->motors[motion->drive].drive.stall_force * MB_WEIGHT_IMPULSE;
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

static inline mb_half_row plane_row(mb_nearest plane)
{
    return (mb_half_row){plane.normal.x, plane.normal.y, plane.normal.z, plane.distance};
}

// A part is measured only once it and the marble have moved far enough to use up their clearance.
static inline bool touch_part(mb_world *world, mb_shard *shard, mb_link *link, mb_contact *contact)
{
    int marble = contact->marble;
    const mb_collider *collider = &world->colliders[~link->other];
    mb_travel own = world->travel[marble];
    float sweep = own.sweep + collider->travel;
    link->clearance -= own.last + collider->last_travel;
    if (link->clearance >= sweep)
        return false;
    mb_vec3 center = world->positions[marble];
    obstacle other = {.collider = collider};
    mb_nearest plane = gap_to(&other, center, world->radius);
    link->clearance = plane.distance;
    if (plane.distance >= sweep) {
        link->impulses = 0;
        return false;
    }
    shard->deepest = mb_max(shard->deepest, -plane.distance);

    mb_vec3 point = center - plane.normal * world->radius;
    if (is_crushing(world, &collider->part.motion, link))
        note_crushing(world, shard, &collider->part.motion, point, plane.normal);
    if (plane.distance < -PINCH_DEPTH * world->radius)
        shard->pinched_marble = marble;
    mb_vec3 velocity = mb_collider_velocity(collider, point);
    other.closing_velocity = mb_body_velocity(&world->bodies[marble]) - velocity;
    // A marble's weight sinks it a few micrometres, which must not make a step of a flush edge.
    bool arriving = !mb_was_touching(link->impulses) && !plane.in_bore;
    float allowance = arriving ? mb_min(SEAM_ALLOWANCE * world->radius, 0.01f * own.last) : 0;
    plane.distance += allowance;
    contact->plane = plane_row(plane_ahead(&other, center, world->radius - allowance, plane));
    contact->part_contact = shard->inner.part_contacts.count++;
    mb_part_contact *rest = &shard->inner.part_contacts.items[contact->part_contact];
    rest->surface = mb_surface_row(world->surfaces[collider->part.material]);
    rest->bore.xyz = plane.bore_axis;
    rest->bore.w = plane.in_bore ? collider->part.radius - world->radius : 0;
    rest->motion =
        mb_motion_row(velocity + collider->belt_velocity, collider->spin * world->radius);
    return true;
}

// Returns the number of the marble's links to parts, which come first.
static inline int touch_parts(mb_world *world, mb_shard *shard, int marble)
{
    mb_neighborhood *own = &world->neighborhoods[marble];
    mb_contact_set *set = &shard->inner;
    int count = 0;
    for (int color = 0; count < own->links.count && own->links.items[count].other < 0; count++) {
        mb_link *link = &own->links.items[count];
        mb_contact *contact = &set->contacts.items[set->contacts.count];
        contact->marble = marble;
        if (!touch_part(world, shard, link, contact))
            continue;
        contact->other = link->other;
        contact->impulses = &link->impulses;
        contact->color = color++;
        set->contacts.count++;
    }
    return count;
}

// Lists the marble's links that can close in this step. Which do is unpredictable, so each is
// written down and the count decides whether it stays.
static inline void find_close_marbles(mb_world *world, mb_shard *shard, int marble, int first_link)
{
    const mb_neighborhood *own = &world->neighborhoods[marble];
    const mb_vec3 *positions = world->positions, center = positions[marble];
    const mb_travel *travel = world->travel;
    float own_range = 2 * world->radius + travel[marble].sweep;
    mb_close_link *next = shard->close.items + shard->close.count;
    for (int i = first_link, count = own->links.count; i < count; i++) {
        mb_link *link = &own->links.items[i];
        mb_vec3 apart = center - positions[link->other];
        float range = own_range + travel[link->other].sweep;
        bool close = mb_dot(apart, apart) < range * range;
        *next = (mb_close_link){&link->impulses, marble, link->other};
        next += close;
        if (__builtin_expect(mb_was_touching(link->impulses) & !close, false))
            link->impulses = 0;
    }
    shard->close.count = (int)(next - shard->close.items);
}

// Kept apart from sort_out_contacts, whose branches would each wait for a square root here.
static void touch_marbles(const mb_world *world, mb_shard *shard, mb_contact *contacts)
{
    const mb_vec3 *positions = world->positions;
    const mb_body *bodies = world->bodies;
    const mb_close_link *close = shard->close.items;
    float radius = world->radius, deepest = shard->deepest;
    for (int i = 0, count = shard->close.count; i < count; i++) {
        int a = close[i].marble, b = close[i].other;
        obstacle other = {NULL, positions[b],
                          mb_body_velocity(&bodies[a]) - mb_body_velocity(&bodies[b])};
        mb_nearest plane = gap_to(&other, positions[a], radius);
        deepest = mb_max(deepest, -plane.distance);
        contacts[i] =
            (mb_contact){.plane = plane_row(plane_ahead(&other, positions[a], radius, plane)),
                         .impulses = close[i].impulses,
                         .marble = a,
                         .other = b};
    }
    shard->deepest = deepest;
}

// Colours the contacts within the shard and adds them to its set; the rest are for the seams.
static bool sort_out_contacts(mb_world *world, mb_shard *shard, mb_contact *contacts)
{
    const uint16_t *owners = world->owners;
    mb_neighborhood *marbles = world->neighborhoods;
    int kept = 0;
    for (int i = 0, count = shard->close.count; i < count; i++) {
        mb_contact contact = contacts[i];
        if (owners[contact.marble] == owners[contact.other]) {
            contact.color = mb_take_color(&marbles[contact.marble], &marbles[contact.other]);
            contacts[kept++] = contact;
        } else if (!mb_push(&shard->crossing, contact)) {
            return false;
        }
    }
    shard->inner.contacts.count += kept;
    return true;
}

static inline void prefetch_links(const mb_neighborhood *neighborhood)
{
    // As a number, because this may run past the list.
    uintptr_t links = (uintptr_t)neighborhood->links.items;
    for (uintptr_t offset = 0; offset < 256; offset += 64)
        __builtin_prefetch((const void *)(links + offset)); // NOLINT(performance-no-int-to-ptr)
}

bool MB_ISA_NAME(mb_collide)(mb_world *world, mb_shard *shard)
{
    mb_contact_set *set = &shard->inner;
    set->contacts.count = set->part_contacts.count = shard->close.count = shard->crossing.count = 0;
    shard->deepest = 0;
    memset(shard->blocked, 0, (size_t)world->drive_count);
    for (int i = 0; i < set->marbles.count; i++) {
        int marble = set->marbles.items[i], before = set->contacts.count + shard->close.count;
        mb_neighborhood *own = &world->neighborhoods[marble];
        if (!mb_reserve(&set->contacts, set->contacts.count + own->links.count) ||
            !mb_reserve(&set->part_contacts, set->part_contacts.count + own->links.count) ||
            !mb_reserve(&shard->close, shard->close.count + own->links.count + 1))
            return false;
        if (i + PREFETCH_MARBLES < set->marbles.count)
            prefetch_links(&world->neighborhoods[set->marbles.items[i + PREFETCH_MARBLES]]);
        mb_clear_colors(own);
        find_close_marbles(world, shard, marble, touch_parts(world, shard, marble));
        own->work = set->contacts.count + shard->close.count - before;
    }
    if (!mb_reserve(&set->contacts, set->contacts.count + shard->close.count + 1))
        return false;
    touch_marbles(world, shard, &set->contacts.items[set->contacts.count]);
    return sort_out_contacts(world, shard, &set->contacts.items[set->contacts.count]);
}
