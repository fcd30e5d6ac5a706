#include "render/crowding.h"

#include <stdlib.h>

#include "render/kernel/maths.h"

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

// Marbles are sorted into level bands as high as the reach, and along x within each.
typedef struct {
    vec3 center; // in radii
    float band;
    int index;
} member;

static int by_band_then_x(const void *first, const void *second)
{
    const member *a = first, *b = second;
    if (a->band != b->band)
        return a->band < b->band ? -1 : 1;
    if (a->center.x != b->center.x)
        return a->center.x < b->center.x ? -1 : 1;
    return a->index - b->index;
}

static bool is_before(const member *marble, float band, float x)
{
    return marble->band < band || (marble->band == band && marble->center.x < x);
}

// Pairs a marble with those from `other` on, up to the end of its reach in a band.
static void dim_along(Primitive *items, const member *marble, const member *other,
                      const member *end, float band)
{
    for (; other < end && is_before(other, band, marble->center.x + NEIGHBOUR_REACH); other++) {
        vec3 toward = other->center - marble->center;
        if (dot(toward, toward) < square(NEIGHBOUR_REACH)) {
            items[marble->index].light += dimming(toward);
            items[other->index].light += dimming(-toward);
        }
    }
}

static void dim_neighbours(Primitive *items, const member *crowd, int count)
{
    const member *end = crowd + count, *above = crowd;
    for (const member *marble = crowd; marble < end; marble++) {
        while (above < end &&
               is_before(above, marble->band + 1, marble->center.x - NEIGHBOUR_REACH))
            above++;
        dim_along(items, marble, marble + 1, end, marble->band);
        dim_along(items, marble, above, end, marble->band + 1);
        vec4 dimmed = items[marble->index].light;
        vec4 light = extend(-dimmed.xyz, 1) / square(1 + dimmed.w);
        items[marble->index].light = floor(light / LIGHT_STEP + 0.5f) * LIGHT_STEP;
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

static void cast_on(Primitive *part, Primitive *items, const member *crowd, int count)
{
    part->flags |= FLAG_RECEIVING;
    const vec4 *columns = part->to_local;
    vec3 extent = mb_primitive_extent(part);
    mb_bounds bounds = mb_primitive_bounds(part);
    for (int i = 0; i < count; i++) {
        Primitive *marble = &items[crowd[i].index];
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
    member *crowd = calloc(list->count + 1, sizeof *crowd);
    if (!crowd)
        return false;
    int count = 0;
    for (int i = 0; i < list->count; i++) {
        if (list->items[i].finish == FINISH_MARBLE) {
            vec3 center = list->items[i].center.xyz / list->items[i].size.x;
            crowd[count++] = (member){center, floorf(center.y / NEIGHBOUR_REACH), i};
            list->items[i].light = splat4(0);
        }
    }
    qsort(crowd, count, sizeof *crowd, by_band_then_x);
    dim_neighbours(list->items, crowd, count);
    for (int i = 0; i < list->count && count > 0; i++)
        if (receives(&list->items[i], list->items[crowd[0].index].size.x))
            cast_on(&list->items[i], list->items, crowd, count);
    free(crowd);
    return true;
}
