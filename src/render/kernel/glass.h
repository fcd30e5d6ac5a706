// Glass parts. Their walls are too thin to bend a ray, and only the camera sees them: each mirrors
// the studio, tints what is behind it, and glows at its edges with the light that it traps.
#ifndef MB_KERNEL_GLASS_H
#define MB_KERNEL_GLASS_H

#include "render/kernel/lens.h"
#include "render/kernel/scattering.h"
#include "render/kernel/spots.h"
#include "render/kernel/studio.h"

// Metres of a wall's border that glow.
#define GLASS_RIM 0.0022f
// Glass is coated against reflections, as a showcase's is: this share of them is left.
#define GLASS_COATING 0.35f
// A flat face that mirrors a softbox hides all that is behind it, so the light there is polarized,
// which leaves this share.
#define PANE_GLINT 0.02f

// What glass adds along a ray, and the share that it lets through.
STRUCT(Glaze)
{
    real3 added;
    real passed;
};

// How much of a tube's wall lies along the ray: 0 through its middle, 1 along its bore's outline.
FUNCTION real tube_thickness(int index, Passing passing, real pixel)
{
    vec4 size = primitives[index].size;
    float wall = min(size.x - size.y, 0.25f * size.x);
    real inside = (size.x - wall) - sqrt(passing.miss);
    real width = wall + pixel;
    return wall * width / (width * width + 4.0f * inside * inside);
}

// One wall, at `distance` in the lanes that meet it. `thickness` is as tube_thickness gives it.
FUNCTION Glaze add_wall(Glaze glaze, int index, Ray ray, Ray local, real distance, mask lanes,
                        real thickness)
{
    distance = only(lanes, distance);

    real pixel = pixel_width(distance);
    Spot spot = spot_on_part(index, local, distance);
    real3 normal = world_direction(index, ray.time, spot.normal);
    real once = clear_reflectance(abs(dot(normal, ray.direction)));
    real reflected = only(lanes, GLASS_COATING * 2.0f * once / (1.0f + once));
    Ray mirrored = ray;
    mirrored.origin = point_on(ray, distance);
    mirrored.direction = mirror(ray.direction, normal);

    real width = GLASS_RIM + pixel;
    real edge = saturate(1.5f - 1.5f * spot.rim / width);
    // The trapped light waxes and wanes along an edge.
    real shimmer = 0.55f + 0.45f * wave(dot(mirrored.origin, vec3(0.66f, 0.83f, 0.75f)));
    real glow = only(
        lanes, min(edge * shimmer * (0.6f * GLASS_RIM) / width + 0.3f * thickness, 1.0f) + 0.004f);

    // No highlight is narrower than a pixel, or it would sparkle.
    float curvature = primitives[index].shape == SHAPE_BOX ? 0.0f : 1.0f / primitives[index].size.x;
    real blur = min(pixel * (curvature + only(spot.rim < BEVEL, 0.7f / BEVEL)), 0.6f);
    real glint = curvature > 0.0f ? 0.45f : PANE_GLINT;
    glint += only(spot.rim < BEVEL, 1.0f - glint);
    real open = recess_light(mirrored.origin);
    // Toward the back, the cabinet hides the sky.
    real3 seen = scaled(sky_radiance(mirrored.direction),
                        open * saturate(1.0f + 0.8f * z_of(mirrored.direction))) +
                 scaled(highlights(mirrored, blur + 0.02f, lanes), glint);
    real3 trapped = spread(frames[0].studio.trapped.xyz * primitives[index].color.xyz);
    glaze.added += scaled(scaled(seen, reflected) + scaled(trapped, glow * open), glaze.passed);
    glaze.passed *= (1.0f - reflected) * (1.0f - glow);
    return glaze;
}

// All the glass of a tile that is nearer than `distance`.
ROUTINE Glaze find_glaze(int tile, Ray ray, real distance)
{
    int list = tile * LIST_COUNT + LIST_GLASS;
    Glaze glaze;
    glaze.added = triple(0.0f);
    glaze.passed = 1.0f;
    real depth = distance * dot(ray.direction, frames[0].forward.xyz);
    for (int i = list_starts[list]; i < list_starts[list + 1]; i++) {
        if (!any_lane(entries[i].depth < depth))
            break;
        int index = entries[i].primitive;
        Ray local = local_ray(index, ray);
        real3 walls;
        real thickness = 0.0f;
        int count = 1;
        if (primitives[index].shape == SHAPE_BOX) {
            walls = real3(box_entry(local, primitives[index].size.xyz), FAR, FAR);
        } else {
            Passing passing = pass_axis(local);
            walls = tube_entries(index, local, passing);
            thickness = tube_thickness(index, passing, pixel_width(entries[i].depth));
            count = 3;
        }
        for (int wall = 0; wall < count; wall++) {
            real at = x_of(walls);
            mask lanes = at > NEAR && at < distance;
            if (any_lane(lanes))
                glaze = add_wall(glaze, index, ray, local, at, lanes, thickness);
            walls = real3(y_of(walls), z_of(walls), FAR);
        }
    }
    return glaze;
}

#endif
