#include "render/crowding.h"

#include "render/kernel/maths.h"
#include "render/order.h"

// In radii, between centres.
#define NEIGHBOUR_REACH 3.6f
// Light is rounded to steps of this, so that a neighbour's tremble does not redraw a marble.
#define LIGHT_STEP (1.0f / 128)

// The light comes mostly from the front, so a neighbour there dims the whole marble, and one at the
// side dims only that side.
static vec4 dimming(vec3 toward)
{
    float distance = max(length(toward), 1.0f);
    vec3 direction = toward / distance;
    float closeness = saturate((NEIGHBOUR_REACH - distance) / (NEIGHBOUR_REACH - 2));
    return extend(direction * vec3(0.16f, 0.2f, 0), 0.28f * max(direction.z, 0.0f)) * closeness;
}

static void dim_neighbours(Primitive *items, const mb_keyed *by_x, int count)
{
    for (int i = 0; i < count; i++) {
        Primitive *marble = &items[by_x[i].index];
        float radius = marble->size.x;
        for (int j = i + 1; j < count && by_x[j].key - by_x[i].key < NEIGHBOUR_REACH * radius;
             j++) {
            Primitive *other = &items[by_x[j].index];
            vec3 toward = (other->center.xyz - marble->center.xyz) / radius;
            if (dot(toward, toward) < square(NEIGHBOUR_REACH)) {
                marble->light += dimming(toward);
                other->light += dimming(-toward);
            }
        }
        vec4 light = extend(-marble->light.xyz, 1) / square(1 + marble->light.w);
        marble->light = floor(light / LIGHT_STEP + 0.5f) * LIGHT_STEP;
    }
}

// Metal or wood with a flat face about as broad as a marble.
static bool receives(const Primitive *part, float marble_radius)
{
    vec3 size = mb_primitive_half_sizes(part);
    return (part->finish == FINISH_METAL || part->finish == FINISH_WOOD) &&
           (part->shape == SHAPE_BOX || part->size.y == 0) &&
           largest(min(size, size.yzx)) > 0.9f * marble_radius;
}

// Widens the aura by the box round what lies both in the marble's reach and in the bounds.
static void reach_onto(Primitive *marble, mb_bounds receiver)
{
    mb_bounds swept = mb_primitive_bounds(marble);
    float radius = marble->size.x;
    vec3 low = swept.low + radius, high = swept.high - radius;
    vec3 gap = max(max(receiver.low - high, low - receiver.high), splat3(0));
    vec3 left = square(SHADOW_REACH * radius) - dot(gap, gap) + gap * gap;
    vec3 reach = sqrt(extend(max(left, splat3(0)), 0)).xyz;
    mb_widen_aura(marble,
                  (mb_bounds){max(low - reach, receiver.low), min(high + reach, receiver.high)});
}

static void cast_on(Primitive *part, Primitive *items, const mb_keyed *by_x, int count)
{
    part->flags |= FLAG_RECEIVING;
    const vec4 *columns = part->to_local;
    vec3 extent = mb_primitive_extent(part);
    mb_bounds bounds = mb_primitive_bounds(part);
    for (int i = 0; i < count; i++) {
        Primitive *marble = &items[by_x[i].index];
        vec4 offset = marble->center - part->center;
        vec4 local = columns[0] * offset.x + columns[1] * offset.y + columns[2] * offset.z;
        vec3 gap = max(abs(local.xyz) - extent, splat3(0));
        float shift = length(max(abs(marble->shift[0].xyz), abs(marble->shift[1].xyz)));
        if (dot(gap, gap) < square(SHADOW_REACH * marble->size.x + shift))
            reach_onto(marble, bounds);
    }
}

bool mb_shade_crowds(mb_primitives *list)
{
    mb_keyed *by_x = calloc(list->count + 1, sizeof *by_x);
    if (!by_x)
        return false;
    int count = 0;
    for (int i = 0; i < list->count; i++) {
        if (list->items[i].finish == FINISH_MARBLE) {
            by_x[count++] = (mb_keyed){list->items[i].center.x, i};
            list->items[i].light = splat4(0);
        }
    }
    mb_sort_keyed(by_x, count);
    dim_neighbours(list->items, by_x, count);
    for (int i = 0; i < list->count && count > 0; i++)
        if (receives(&list->items[i], list->items[by_x[0].index].size.x))
            cast_on(&list->items[i], list->items, by_x, count);
    free(by_x);
    return true;
}
