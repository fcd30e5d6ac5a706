// Reference quality: a plain path tracer with next-event estimation and the balance heuristic.
// Glass, whether a pane or a marble's shell, neither shadows nor bends the way to a lamp.
#ifndef MB_KERNEL_REFERENCE_H
#define MB_KERNEL_REFERENCE_H

#include "render/kernel/lens.h"
#include "render/kernel/marble.h"
#include "render/kernel/scattering.h"
#include "render/kernel/studio.h"
#include "render/kernel/tone.h"

#define MAX_PATH_EVENTS 64

STRUCT(Path)
{
    Ray ray;
    vec3 weight;   // of what the ray finds; 0 once the path has ended
    vec3 radiance; // gathered so far
    // The density with which the ray was picked where a lamp was sampled too, or 0.
    float density;
    float travelled; // since then
    int bounces;     // off coats
};

// The weight of a lamp that a path finds by itself, against the lamp being sampled.
FUNCTION float found_weight(Path path, float lamp_density)
{
    return path.density > 0.0f ? path.density / (path.density + lamp_density) : 1.0f;
}

FUNCTION vec3 escaped_radiance(Path path)
{
    SoftboxView view = view_softboxes(path.ray.origin, path.ray.direction, 1e-5f);
    vec4 distance = view.distance + path.travelled;
    vec4 density =
        frames[0].softboxes.chance * distance * distance / (softbox_areas() * view.cosine);
    if (path.density > 0.0f)
        view.cover *= path.density / (path.density + density);
    return sky_radiance(path.ray.direction) + quad_sum(frames[0].softboxes.radiance, view.cover);
}

FUNCTION vec3 led_radiance(Path path, Hit hit)
{
    if (path.bounces == 0)
        return led_face(hit.primitive, spot_on_part(hit.primitive, path.ray, hit.distance));
    int lamp = primitives[hit.primitive].link;
    vec3 facing = 4.0f * cross(lamps[lamp].across.xyz, lamps[lamp].up.xyz);
    vec3 position = path.ray.origin + path.ray.direction * hit.distance;
    float seen = -dot(facing, path.ray.direction);
    bool on_lamp = seen > 0.0f && dot(position - lamps[lamp].center.xyz, normalize(facing)) > -NEAR;
    float density =
        on_lamp ? lamps[lamp].chance * square(path.travelled + hit.distance) / seen : 0.0f;
    return primitives[hit.primitive].color.xyz * found_weight(path, density);
}

// Lamps are picked in proportion to their power.
FUNCTION int pick_lamp(float number)
{
    int lamp = 0;
    while (lamp < frames[0].lamp_count - 1 && lamps[lamp].cumulative <= number)
        lamp++;
    return lamp;
}

FUNCTION vec3 direct_light(Ray arrival, Coat coat, vec3 numbers)
{
    int lamp = pick_lamp(numbers.z);
    LampSample way = sample_lamp(lamp, arrival.origin, numbers.xy);
    Ray shadow = arrival;
    shadow.direction = way.direction;
    if (way.solid_angle <= 0.0f || dot(coat.normal, way.direction) <= 0.0f ||
        any_hit(shadow, way.distance - 1e-3f))
        return splat3(0.0f);
    Scatter scatter = evaluate_coat(coat, -arrival.direction, way.direction);
    return lamps[lamp].radiance.xyz * scatter.value /
           (lamps[lamp].chance / way.solid_angle + scatter.density);
}

// Lights a coat at the ray's origin and sends the path on from it.
FUNCTION Path bounce(Path path, Coat coat, uint key)
{
    vec4 numbers = hash_one(key);
    path.radiance += path.weight * direct_light(path.ray, coat, hash_one(key + 1U).xyz);
    vec3 to_eye = -path.ray.direction;
    path.ray.direction = sample_coat(coat, to_eye, numbers.xyz);
    Scatter scatter = evaluate_coat(coat, to_eye, path.ray.direction);
    path.weight *= scatter.value / max(scatter.density, 1e-9f);
    path.density = scatter.density;
    path.travelled = 0.0f;
    path.bounces++;
    // Russian roulette, gentle on the first bounce.
    float survival = min(largest(path.weight) * (path.bounces == 1 ? 4.0f : 1.5f), 1.0f);
    path.weight = numbers.w < survival ? path.weight / survival : splat3(0.0f);
    return path;
}

// Highlights that the camera sees are tried more often than they happen, which quietens them.
FUNCTION float mirror_chance(Path path, float reflected)
{
    return path.bounces == 0 ? max(reflected, 0.16f) : reflected;
}

FUNCTION Path mirror(Path path, vec3 normal, float weight)
{
    path.ray.direction = reflect(path.ray.direction, normal);
    path.weight *= weight;
    // After a bounce, the lamp's light has already been counted as passing straight through glass.
    path.density = path.bounces > 0 ? 1e-20f : 0.0f;
    return path;
}

// What a path meets at a hit: a coat to bounce off, unless it has already been sent on.
STRUCT(Meeting)
{
    Path path;
    Coat coat;
    bool bounces;
};

FUNCTION Meeting meet_marble(Meeting meeting, int index, Dive dive, float number)
{
    float reflected = clear_reflectance(-dot(meeting.path.ray.direction, dive.entry));
    float chance = mirror_chance(meeting.path, reflected);
    if (number < chance) {
        meeting.path = mirror(meeting.path, dive.entry, reflected / chance);
        return meeting;
    }
    meeting.path.weight *= (1.0f - reflected) / (1.0f - chance);
    meeting.path.ray.origin =
        center_at(index, meeting.path.ray.time) +
        dive.end * primitives[index].size.x * (dive.on_core ? CORE_SIZE : 1.0f);
    if (dive.on_core) {
        meeting.coat.diffuse = core_albedo(index, meeting.path.ray.time, dive.end, 0.0f);
        meeting.coat.normal = dive.end;
        meeting.bounces = true;
    } else {
        // The way out mirrors the way in.
        meeting.path = mirror(meeting.path, dive.direction, 1.0f);
        meeting.path.ray.direction = normalize(-meeting.path.ray.direction);
    }
    return meeting;
}

FUNCTION Meeting meet_glass(Meeting meeting, int index, Spot spot, vec2 numbers)
{
    Sheet sheet = sheet_at(spot, meeting.path.ray.direction, 0.0f);
    float chance = mirror_chance(meeting.path, sheet.reflected);
    if (numbers.x < chance) {
        meeting.path = mirror(meeting.path, spot.normal, sheet.reflected / chance);
        return meeting;
    }
    meeting.path.weight *= (1.0f - sheet.reflected) / (1.0f - chance);
    meeting.coat.diffuse = primitives[index].color.xyz;
    meeting.coat.normal = spot.normal;
    meeting.bounces = numbers.y < sheet.scattered;
    return meeting;
}

FUNCTION Meeting meet(Path path, Hit hit, vec2 numbers)
{
    int index = hit.primitive;
    Meeting meeting;
    meeting.path = path;
    meeting.path.ray.origin += path.ray.direction * hit.distance;
    meeting.path.travelled += hit.distance;
    meeting.coat.diffuse = splat3(0.0f);
    meeting.coat.gloss = splat3(0.0f);
    meeting.coat.roughness = 1.0f;
    meeting.coat.normal = -path.ray.direction;
    meeting.bounces = false;
    if (primitives[index].finish == FINISH_MARBLE)
        return meet_marble(meeting, index, dive_into(index, path.ray, hit.distance), numbers.x);
    Spot spot = spot_on_part(index, path.ray, hit.distance);
    if (primitives[index].finish == FINISH_GLASS)
        return meet_glass(meeting, index, spot, numbers);
    meeting.coat = coat_at(index, spot, 0.0f);
    meeting.bounces = true;
    return meeting;
}

// `key` names the path's random numbers.
ROUTINE vec3 trace_path(Ray ray, uint key)
{
    Path path;
    path.ray = ray;
    path.weight = splat3(1.0f);
    path.radiance = splat3(0.0f);
    path.density = 0.0f;
    path.travelled = 0.0f;
    path.bounces = 0;
    for (int event = 0; event < MAX_PATH_EVENTS && largest(path.weight) > 0.0f; event++) {
        Hit hit = closest_hit(path.ray);
        if (hit.primitive == NOTHING)
            return path.radiance + path.weight * escaped_radiance(path);
        if (primitives[hit.primitive].finish == FINISH_LED)
            return path.radiance + path.weight * led_radiance(path, hit);
        key = key * 747796405U + 2891336453U;
        Meeting meeting = meet(path, hit, hash_one(key).xy);
        path = meeting.path;
        if (meeting.bounces)
            path = bounce(path, meeting.coat, key + 1U);
    }
    return path.radiance;
}

FUNCTION void reference_pass(int x, int y)
{
    int pixel = y * frames[0].width + x;
    vec4 start = hash_one(to_uint(pixel) + frames[0].seed * 0x9e3779b9U);
    uint key = to_uint(start.w * 16777216.0f) * 251U + to_uint(pixel);
    vec3 sum = splat3(0.0f);
    for (int i = 0; i < frames[0].samples; i++) {
        // Roberts' sequence spreads the samples evenly over the pixel and the exposure.
        vec3 at = fract(start.xyz + to_float(i) * vec3(0.8191725f, 0.6710436f, 0.5497005f));
        Ray ray = camera_ray(to_float(x) + at.x, to_float(y) + at.y, 2.0f * at.z - 1.0f);
        sum += trace_path(ray, key + to_uint(i) * 0x9e3779b9U);
    }
    pixels[pixel] = pack_srgb(tone_map(sum / to_float(frames[0].samples)));
}

#endif
