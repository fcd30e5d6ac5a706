// What a camera ray sees behind any glass, before light is traced to it.
#ifndef MB_KERNEL_VIEW_H
#define MB_KERNEL_VIEW_H

#include "render/kernel/cache.h"
#include "render/kernel/finishes.h"
#include "render/kernel/lens.h"
#include "render/kernel/marble.h"
#include "render/kernel/studio.h"

// The key light's highlight on a marble is white at this share of its strength. More would only
// spread, and grey the dark marbles when they are small.
#define SHELL_GLINT 0.45f

STRUCT(View)
{
    real3 sharp; // radiance that is known already: the sky, LEDs, glass and highlights
    Coat coat;
    real share;    // of the coat's radiance that reaches the camera; 0 if there is no coat
    real3 cached;  // the bounced light at the coat, if that was asked for
    Ray mirrored;  // off a marble's shell
    real shell;    // the share of that ray's radiance that reaches the camera
    real distance; // FAR if it meets nothing
};

FUNCTION Hit nearest_in_list(int list, Ray ray)
{
    Hit hit;
    hit.distance = FAR;
    hit.primitive = NOTHING;
    real depth_rate = dot(ray.direction, frames[0].forward.xyz);
    for (int i = list_starts[list]; i < list_starts[list + 1]; i++) {
        if (!any_lane(entries[i].depth < hit.distance * depth_rate))
            break;
        whole index = entries[i].primitive;
        real distance = intersect(entries[i].primitive, ray);
        hit.primitive = choose(distance < hit.distance, index, hit.primitive);
        hit.distance = min(distance, hit.distance);
    }
    return hit;
}

FUNCTION Coat choose_coat(mask set, Coat yes, Coat no)
{
    no.position = choose(set, yes.position, no.position);
    no.normal = choose(set, yes.normal, no.normal);
    no.stroke = choose(set, yes.stroke, no.stroke);
    no.color = choose(set, yes.color, no.color);
    no.roughness = choose(set, yes.roughness, no.roughness);
    no.sheen = choose(set, yes.sheen, no.sheen);
    no.focused = choose(set, yes.focused, no.focused);
    no.metal = (set && yes.metal) || (!set && no.metal);
    return no;
}

FUNCTION View view_of_nothing(Ray ray)
{
    View view;
    view.sharp = triple(0.0f);
    view.coat.position = triple(0.0f);
    view.coat.normal = real3(0.0f, 0.0f, 1.0f);
    view.coat.stroke = real3(1.0f, 0.0f, 0.0f);
    view.coat.color = triple(0.0f);
    view.coat.roughness = 1.0f;
    view.coat.sheen = 0.0f;
    view.coat.focused = 0.0f;
    view.coat.metal = NO_LANE;
    view.share = 0.0f;
    view.cached = triple(0.0f);
    view.mirrored = ray;
    view.shell = 0.0f;
    view.distance = 0.0f;
    return view;
}

// Fills in the lanes that meet one primitive.
FUNCTION View add_primitive(View view, int index, Ray ray, mask lanes, bool cached)
{
    real pixel = pixel_width(view.distance);
    int finish = primitives[index].finish;
    Coat coat;
    real3 local = triple(0.0f);
    real share = 1.0f;
    if (finish == FINISH_MARBLE) {
        Dive dive = dive_into(index, ray, view.distance);
        coat = core_coat(index, ray, dive, pixel);
        share -= clear_reflectance(dive.facing);
        view.shell = choose(lanes, 1.0f - share, view.shell);
        view.mirrored.direction =
            choose(lanes, mirror(ray.direction, dive.entry), view.mirrored.direction);
    } else {
        Spot spot = spot_on_part(index, local_ray(index, ray), view.distance);
        if (finish == FINISH_LED) {
            view.sharp = choose(lanes, led_face(index, spot.position), view.sharp);
            return view;
        }
        coat = part_coat(index, ray.time, spot, pixel);
        coat.position = view.mirrored.origin;
        local = spot.position;
    }
    view.coat = choose_coat(lanes, coat, view.coat);
    view.share = choose(lanes, share, view.share);
    if (cached && finish != FINISH_METAL)
        view.cached = choose(lanes, cached_light(index, LAYER_BOUNCED, local, coat.normal, lanes),
                             view.cached);
    return view;
}

// The ray must pass through the tile.
ROUTINE View look_along(int tile, Ray ray, bool cached)
{
    Hit hit = nearest_in_list(tile * LIST_COUNT + LIST_OPAQUE, ray);
    mask left = hit.primitive != NOTHING;
    View view = view_of_nothing(ray);
    view.distance = only(left, hit.distance);
    view.mirrored.origin = point_on(ray, view.distance);
    if (any_lane(!left))
        view.sharp = only3(!left, sky_radiance(ray.direction));
    while (any_lane(left)) {
        int index = first_lane(hit.primitive, left);
        mask these = hit.primitive == index;
        view = add_primitive(view, index, ray, these, cached);
        left = left && !these;
    }
    if (any_lane(view.shell > 0.0f)) {
        // No highlight is narrower than a pixel, or it would sparkle.
        real blur = min(pixel_width(view.distance) * (0.7f / frames[0].lens.z), 0.6f);
        view.sharp +=
            scaled(highlights(view.mirrored, blur, view.shell > 0.0f), SHELL_GLINT * view.shell);
    }
    view.distance = hit.distance;
    return view;
}

// As seen through glass that lets a share of it pass.
FUNCTION View dimmed(View view, real passed)
{
    view.sharp = scaled(view.sharp, passed);
    view.share *= passed;
    view.shell *= passed;
    return view;
}

// What the light is divided by before it is filtered.
FUNCTION real3 albedo_of(View view)
{
    return scaled(view.coat.color + triple(0.5f * view.coat.sheen + 1e-3f), view.share);
}

#endif
