#include "render/camera.h"

#include <string.h>

#include "base/array.h"
#include "base/timeline.h"
#include "render/kernel/maths.h"

// The frame's longer side over its distance: a long lens, which sees past the fins into the lanes.
#define FIELD_OF_VIEW 0.42f
// A close-up's shorter side, in marble radii.
#define CLOSE_UP_RADII 20.0f
// Simulated seconds at which the whole machine is in view. A short run takes the walk faster.
#define WALK_SECONDS 14.3
#define WALK_SHARE 0.7
// The last move spans the end of the simulation by this many seconds each way.
#define CLOSING_SECONDS 1.0

typedef struct {
    double time;      // simulated seconds
    float yaw, pitch; // degrees
} waypoint;

// The walk swings from left to right. A machine's stops are spread evenly along it.
static const waypoint walk[] = {{0, -14, 7}, {1.8, -13, 7}, {3.2, -9, 8}, {4.7, -3, 7},
                                {6.2, 4, 8}, {7.6, 9, 12},  {9.8, 12, 15}};

static waypoint walk_at(int stop, int stops)
{
    int legs = MB_COUNT(walk) - 1, parts = stops > 1 ? stops - 1 : 1;
    int leg = stop * legs / parts;
    float share = (float)(stop * legs % parts) / (float)parts;
    waypoint from = walk[leg], to = walk[leg < legs ? leg + 1 : leg];
    return (waypoint){from.time + (to.time - from.time) * share, mix(from.yaw, to.yaw, share),
                      mix(from.pitch, to.pitch, share)};
}

static int find_stops(const mb_cast *cast, mb_bounds stops[MB_CAMERA_MAX_STOPS])
{
    int count = 0;
    for (int i = 0; i < cast->landmark_count && count < MB_CAMERA_MAX_STOPS; i++) {
        const mb_landmark *landmark = &cast->landmarks[i];
        if (strcmp(landmark->name, "machine") != 0 && strcmp(landmark->name, "picture") != 0)
            stops[count++] = landmark->bounds;
    }
    return count;
}

// Head on, with the bounds' front face filling the frame but for a margin.
static mb_shot frame_bounds(mb_bounds bounds, float aspect, float margin)
{
    vec3 size = bounds.high - bounds.low, center = (bounds.low + bounds.high) / 2;
    return (mb_shot){.target = {center.x, center.y, bounds.high.z},
                     .height = max(max(size.y, size.x / aspect) * margin, 1e-3f)};
}

static mb_shot result_shot(const mb_recording *recording, mb_bounds machine, float aspect)
{
    const mb_landmark *picture = mb_recording_landmark(recording, "picture");
    mb_bounds bounds = picture ? picture->bounds : machine;
    mb_shot shot = frame_bounds(bounds, aspect, 1.05f);
    // A tall frame shows the machine above the picture rather than the emptiness below it.
    float empty = machine.low.y - (shot.target.y - shot.height / 2);
    float spare = (shot.height / 1.05f - (bounds.high.y - bounds.low.y)) / 2;
    float to_middle = (machine.low.y + machine.high.y) / 2 - shot.target.y;
    shot.target.y += max(min(0.75f * empty, min(spare, to_middle)), 0.0f);
    return shot;
}

static void add_key(mb_camera *camera, double film_time, mb_shot shot)
{
    camera->times[camera->count] = film_time;
    camera->shots[camera->count++] = shot;
}

mb_camera mb_camera_plan(const mb_recording *recording, mb_bounds machine, float aspect)
{
    mb_camera camera = {0};
    double duration = fmax(mb_recording_duration(recording), 1e-3);
    double pace = fmin(1, WALK_SHARE * duration / WALK_SECONDS);
    mb_shot whole = frame_bounds(machine, aspect, 1.03f);
    float closest =
        CLOSE_UP_RADII * mb_recording_cast(recording)->marble_radius / min(aspect, 1.0f);
    mb_bounds stops[MB_CAMERA_MAX_STOPS];
    int stop_count = find_stops(mb_recording_cast(recording), stops);
    for (int i = 0; i < stop_count; i++) {
        waypoint at = walk_at(i, stop_count);
        mb_shot shot = frame_bounds(stops[i], aspect, 1.15f);
        shot.target = (stops[i].low + stops[i].high) / 2;
        shot.height = min(max(shot.height, closest), whole.height);
        // Better more of the machine than the emptiness around it.
        vec3 half_frame = vec3(aspect, 1.1f, 0) * shot.height / 2;
        vec3 leeway = max((machine.high - machine.low) / 2 - half_frame, splat3(0));
        shot.target.xy = clamp(shot.target, whole.target - leeway, whole.target + leeway).xy;
        shot.yaw = MB_DEGREES(at.yaw);
        shot.pitch = MB_DEGREES(at.pitch);
        add_key(&camera, mb_film_time(at.time * pace), shot);
    }
    add_key(&camera, mb_film_time(WALK_SECONDS * pace), whole);
    add_key(&camera, mb_film_time(duration - CLOSING_SECONDS * pace), whole);
    add_key(&camera, mb_film_time(duration + CLOSING_SECONDS),
            result_shot(recording, machine, aspect));
    return camera;
}

enum {
    CHANNEL_COUNT = 6
};

// With the height as its logarithm, a zoom looks even.
static float value_at(const mb_camera *camera, int key, int channel)
{
    mb_shot shot = camera->shots[key];
    float values[CHANNEL_COUNT] = {shot.target.x,     shot.target.y, shot.target.z,
                                   logf(shot.height), shot.yaw,      shot.pitch};
    return values[channel];
}

static float rise_after(const mb_camera *camera, int key, int channel)
{
    return value_at(camera, key + 1, channel) - value_at(camera, key, channel);
}

static float span_after(const mb_camera *camera, int key)
{
    return (float)(camera->times[key + 1] - camera->times[key]);
}

// The harmonic mean of the slopes on each side never overshoots, and stops where a key repeats.
static float slope_at(const mb_camera *camera, int key, int channel)
{
    if (key == 0 || key == camera->count - 1)
        return 0;
    float before = rise_after(camera, key - 1, channel) / span_after(camera, key - 1);
    float after = rise_after(camera, key, channel) / span_after(camera, key);
    return before * after > 0 ? 2 * before * after / (before + after) : 0;
}

mb_shot mb_camera_shot(const mb_camera *camera, double film_time)
{
    int last = camera->count - 1, key = 0;
    if (film_time < MB_FLASH_SECONDS || film_time >= camera->times[last])
        return camera->shots[last];
    while (film_time >= camera->times[key + 1])
        key++;
    float span = span_after(camera, key);
    float t = saturate((float)(film_time - camera->times[key]) / span);
    float at[CHANNEL_COUNT];
    for (int i = 0; i < CHANNEL_COUNT; i++)
        at[i] = value_at(camera, key, i) + rise_after(camera, key, i) * smoothstep(0, 1, t) +
                (slope_at(camera, key, i) * (1 - t) - slope_at(camera, key + 1, i) * t) * span * t *
                    (1 - t);
    return (mb_shot){{at[0], at[1], at[2]}, expf(at[3]), at[4], at[5]};
}

void mb_aim_frame(Frame *frame, mb_shot shot)
{
    mb_quat turn = mb_quat_mul(mb_quat_about(MB_Y, shot.yaw), mb_quat_about(MB_X, -shot.pitch));
    float pixel = FIELD_OF_VIEW / max(frame->width, frame->height);
    vec3 forward = mb_rotate(turn, -MB_Z);
    frame->forward = extend(forward, pixel);
    frame->eye = extend(shot.target - forward * (shot.height / (pixel * frame->height)), 0);
    frame->right = extend(mb_rotate(turn, MB_X * pixel), 0);
    frame->down = extend(mb_rotate(turn, MB_Y * -pixel), 0);
    frame->corner = extend(forward, 0) - frame->right * (frame->width / 2.0f) -
                    frame->down * (frame->height / 2.0f);
}
