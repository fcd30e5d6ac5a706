#include "render/lighting.h"

#include "render/kernel/maths.h"
#include "render/primitive.h"

// Softboxes stand this many of the machine's diagonals from its centre, which lights it evenly.
#define SOFTBOX_DISTANCE 2.0f

// None is within 25 degrees of the camera, where the front panes would mirror it over the picture.
static const struct {
    vec3 direction, radiance;
    float half_width, half_height; // as shares of the distance
} plan[MB_SOFTBOX_COUNT] = {
    {{-0.43f, 0.50f, 0.75f}, {54.0f, 52.5f, 50.5f}, 0.175f, 0.135f}, // key
    {{0.76f, 0.02f, 0.65f}, {4.2f, 4.5f, 5.0f}, 0.14f, 0.42f},       // a cool strip
    {{-0.88f, -0.20f, 0.43f}, {3.6f, 3.2f, 2.8f}, 0.07f, 0.42f},     // a warm strip
    {{0.16f, -0.72f, 0.68f}, {0.9f, 0.86f, 0.8f}, 0.5f, 0.22f},      // fill from the floor
};

void mb_place_softboxes(mb_bounds machine, Lamp softboxes[MB_SOFTBOX_COUNT])
{
    float distance = SOFTBOX_DISTANCE * length(machine.high - machine.low);
    for (int i = 0; i < MB_SOFTBOX_COUNT; i++) {
        vec3 outward = normalize(plan[i].direction);
        vec3 across = normalize(cross(outward, MB_Y));
        softboxes[i] = (Lamp){
            .center = extend((machine.low + machine.high) / 2 + outward * distance, 0),
            .across = extend(across * plan[i].half_width * distance, 0),
            .up = extend(cross(across, outward) * plan[i].half_height * distance, 0),
            .radiance = extend(plan[i].radiance, 0),
        };
    }
}

Lamp mb_led_lamp(const Primitive *led)
{
    Lamp lamp = {.center = led->center, .radiance = led->color};
    // Any other LED lights only what a path happens to carry to it.
    if (led->shape != SHAPE_BOX || !(led->flags & FLAG_FIXED))
        return lamp;
    vec3 facing = abs(led->to_local[2].xyz);
    int axis = facing.z >= largest(facing) ? 2 : facing.y >= facing.x;
    float side = led->to_local[2][axis] < 0 ? -1 : 1;
    vec3 reach[3];
    for (int i = 0; i < 3; i++)
        reach[i] = mb_primitive_axis(led, (axis + i) % 3) * led->size[(axis + i) % 3];
    lamp.center += extend(reach[0] * side, 0);
    lamp.across = extend(reach[1] * side, 0);
    lamp.up = extend(reach[2], 0);
    return lamp;
}

static float power(const Lamp *lamp)
{
    return luminance(lamp->radiance.xyz) * length(cross(lamp->across.xyz, lamp->up.xyz));
}

static void set_lane(Quad *quad, int lane, vec3 v)
{
    quad->x[lane] = v.x;
    quad->y[lane] = v.y;
    quad->z[lane] = v.z;
}

void mb_light_frame(Frame *frame, Lamp *lamps, int lamp_count)
{
    float total = 1e-12f, cumulative = 0;
    for (int i = 0; i < lamp_count; i++)
        total += power(&lamps[i]);
    for (int i = 0; i < lamp_count; i++) {
        lamps[i].chance = power(&lamps[i]) / total;
        cumulative += lamps[i].chance;
        lamps[i].cumulative = cumulative;
    }
    frame->lamp_count = lamp_count;
    frame->sky_base = vec4(0.004f, 0.005f, 0.007f, 0);
    frame->sky_top = vec4(0.6f, 0.64f, 0.72f, 0);
    frame->backdrop = vec4(0.03f, 0.038f, 0.052f, 0);
    frame->sky_side = vec4(0.15f, 0.14f, 0.14f, 0);
    Softboxes *boxes = &frame->softboxes;
    for (int i = 0; i < MB_SOFTBOX_COUNT; i++) {
        vec3 across = lamps[i].across.xyz, up = lamps[i].up.xyz;
        set_lane(&boxes->center, i, lamps[i].center.xyz);
        set_lane(&boxes->normal, i, normalize(cross(across, up)));
        set_lane(&boxes->across, i, normalize(across));
        set_lane(&boxes->up, i, normalize(up));
        set_lane(&boxes->radiance, i, lamps[i].radiance.xyz);
        boxes->half_width[i] = length(across);
        boxes->half_height[i] = length(up);
        boxes->chance[i] = lamps[i].chance;
    }
}
