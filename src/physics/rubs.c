#include "physics/rubs.h"

#include "physics/state.h"

#define CELL_SIZE 0.5f // m
#define MIN_LOAD 0.02f // marble weights

enum {
    SLOTS = 4096
};

// The latest pool whose cell and material hash to here. Any other starts a new pool.
typedef struct {
    uint32_t hash;
    int pools_so_far; // its index, plus one
} slot;

// One contact, as a rub. False if it is too slow to be one.
static bool measure(const mb_world *world, int marble, int other, mb_rub *rub)
{
    mb_vec3 center = world->positions[marble], normal;
    mb_vec3 velocity = world->bodies[marble].motion.s012, spin = world->bodies[marble].motion.s456;
    mb_vec3 over_this, over_other; // how the point of contact travels across each surface
    if (other >= 0) {
        normal = (center - world->positions[other]) / (2 * world->radius);
        velocity = (velocity - world->bodies[other].motion.s012) / 2;
        over_this = mb_cross(spin, normal) - velocity;
        over_other = velocity - mb_cross(world->bodies[other].motion.s456, normal);
        rub->material = MB_MARBLE;
    } else {
        const mb_collider *part = &world->colliders[~other];
        // Most marbles rest, and finding the normal is the slow part.
        if (part->travel == 0 && part->part.motion.kind != MB_BELT &&
            mb_dot(velocity, velocity) + mb_dot(spin, spin) < 2 * MB_RUB_SPEED * MB_RUB_SPEED)
            return false;
        normal = mb_collider_nearest(part, center).normal;
        over_this = mb_cross(spin - part->spin * world->radius, normal);
        over_other = velocity - mb_collider_velocity(part, center) - part->belt_velocity;
        rub->material = part->part.material;
    }
    over_this = mb_cross(over_this, normal);
    over_other = mb_cross(over_other, normal);
    rub->speed = sqrtf((mb_dot(over_this, over_this) + mb_dot(over_other, over_other)) / 2);
    rub->position = center - normal * world->radius;
    return rub->speed >= MB_RUB_SPEED;
}

// Loads add, and so does load times speed squared, which also weighs the place.
static void merge(mb_rub *pool, mb_rub rub)
{
    float own = rub.load * rub.speed * rub.speed;
    float total = own + pool->load * pool->speed * pool->speed;
    pool->position += (rub.position - pool->position) * (own / total);
    pool->load += rub.load;
    pool->speed = sqrtf(total / pool->load);
}

static bool add_to_pool(mb_rub_list *rubs, slot slots[SLOTS], mb_rub rub)
{
    uint64_t hash = mb_mix(mb_hash_place(rub.position, CELL_SIZE) + rub.material);
    slot *found = &slots[hash % SLOTS];
    if (found->pools_so_far && found->hash == hash >> 32) {
        merge(&rubs->items[found->pools_so_far - 1], rub);
        return true;
    }
    *found = (slot){(uint32_t)(hash >> 32), rubs->count + 1};
    return mb_push(rubs, rub);
}

bool mb_world_rubs(const mb_world *world, mb_rub_list *rubs, mb_error *error)
{
    slot slots[SLOTS] = {0};
    for (int marble = 0; marble < world->marble_count; marble++) {
        const mb_neighborhood *own = &world->neighborhoods[marble];
        for (int i = 0; i < own->links.count; i++) {
            const mb_link *link = &own->links.items[i];
            mb_rub rub = {.time = (double)world->steps / MB_STEP_RATE,
                          .load = link->impulses.s3 / MB_WEIGHT_IMPULSE};
            if (rub.load >= MIN_LOAD && measure(world, marble, link->other, &rub) &&
                !add_to_pool(rubs, slots, rub))
                return mb_out_of_memory(error);
        }
    }
    return true;
}
