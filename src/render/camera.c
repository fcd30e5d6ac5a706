#include "render/camera.h"

#include <stdio.h>
#include <string.h>

#include "base/array.h"
#include "render/kernel/maths.h"
#include "render/sight.h"

// The frame's longer side over its distance: a long lens, which sees past the fins into the lanes.
#define FIELD_OF_VIEW 0.42f
// A close-up's shorter side, in marble radii, unless its subject needs more.
#define CLOSE_UP_RADII 20.0f
// Simulated seconds at which the whole machine is in view. A short run takes the walk faster.
#define WALK_SECONDS 14.3
#define WALK_SHARE 0.7
// The last move spans the end of the simulation by this many seconds each way.
#define CLOSING_SECONDS 1.0
// A machine that would fill less of the frame's width than this is shown without its top.
#define LEAST_WIDTH_SHARE 0.85f
// How far above the last stop the machine must still be seen at work, in marble radii.
#define FEED_RADII 10.0f
// How far the result may sit below the middle, as a share of the frame: apps cover the bottom.
#define MOST_SINKING 0.07f

enum {
    MAX_STOPS = 13 // of the walk; later landmarks are left out
};

// What is filmed, and in what frame.
typedef struct {
    const mb_recording *recording;
    mb_bounds machine, picture;
    float aspect;
} set;

typedef struct {
    double time;      // simulated seconds
    float yaw, pitch; // degrees
    float radii;      // as CLOSE_UP_RADII
} waypoint;

// The walk swings out to the left, which shows the depth of the works, closes in, and comes round
// to the right. A machine's stops are spread evenly along it.
static const waypoint walk[] = {{0, -12, 7, 20},       {1.8, -19, 10, 17}, {3.2, -24, 14, 14},
                                {4.7, -17, 13, 12.5f}, {6.2, -6, 10, 12},  {7.6, 3, 8, 13},
                                {9.8, 9, 8, 16}};

static waypoint walk_at(int stop, int stops)
{
    int legs = MB_COUNT(walk) - 1, parts = stops > 1 ? stops - 1 : 1;
    int leg = stop * legs / parts;
    float share = (float)(stop * legs % parts) / (float)parts;
    waypoint from = walk[leg], to = walk[leg < legs ? leg + 1 : leg];
    return (waypoint){from.time + (to.time - from.time) * share, mix(from.yaw, to.yaw, share),
                      mix(from.pitch, to.pitch, share), mix(from.radii, to.radii, share)};
}

static int find_stops(const mb_cast *cast, mb_bounds stops[MAX_STOPS])
{
    int count = 0;
    for (int i = 0; i < cast->landmark_count && count < MAX_STOPS; i++) {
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

static set make_set(const mb_recording *recording, mb_bounds machine, float aspect)
{
    const mb_landmark *picture = mb_recording_landmark(recording, "picture");
    return (set){recording, machine, picture ? picture->bounds : machine, aspect};
}

static mb_shot whole_shot(const set *on)
{
    return frame_bounds(on->machine, on->aspect, 1.03f);
}

static mb_shot result_shot(const set *on)
{
    mb_bounds machine = on->machine, bounds = on->picture;
    mb_shot shot = frame_bounds(bounds, on->aspect, 1.05f);
    // A tall frame shows the machine above the picture rather than the emptiness below it.
    float empty = machine.low.y - (shot.target.y - shot.height / 2);
    float spare = (shot.height / 1.05f - (bounds.high.y - bounds.low.y)) / 2;
    float to_middle = (machine.low.y + machine.high.y) / 2 - shot.target.y;
    shot.target.y +=
        max(min(min(0.75f * empty, MOST_SINKING * shot.height), min(spare, to_middle)), 0.0f);
    return shot;
}

// The last stop, and any just above it.
static mb_bounds find_feed(const set *on, const mb_bounds *stops, int count)
{
    mb_bounds feed = count > 0 ? stops[count - 1] : on->machine;
    float reach = feed.high.y + FEED_RADII * mb_recording_cast(on->recording)->marble_radius;
    for (int i = 0; i < count; i++)
        if (stops[i].high.y <= reach)
            feed = mb_bounds_union(feed, stops[i]);
    return feed;
}

// The machine from its foot up: the picture, whatever feeds it, and as much more as fits.
static mb_shot work_shot(const set *on, mb_bounds feed)
{
    mb_bounds shown = on->machine;
    float fitting = (shown.high.x - shown.low.x) / (LEAST_WIDTH_SHARE * on->aspect);
    float needed = max(on->picture.high.y, feed.high.y);
    if (needed - shown.low.y > fitting) // then its plinth goes too
        shown.low.y = max(shown.low.y, min(on->picture.low.y, feed.low.y));
    shown.high.y = min(shown.high.y, max(shown.low.y + fitting, needed));
    return frame_bounds(shown, on->aspect, 1.03f);
}

static mb_shot close_shot(const set *on, mb_bounds bounds, float radii, float zoom)
{
    float radius = mb_recording_cast(on->recording)->marble_radius;
    float closest = radii * radius / min(on->aspect, 1.0f);
    mb_shot whole = whole_shot(on), shot = frame_bounds(bounds, on->aspect, 1.15f);
    shot.target = (bounds.low + bounds.high) / 2;
    shot.height = min(max(shot.height, closest), whole.height) / zoom;
    // Better more of the machine than the emptiness around it.
    vec3 half_frame = vec3(on->aspect, 1.1f, 0) * shot.height / 2;
    vec3 leeway = max((on->machine.high - on->machine.low) / 2 - half_frame, splat3(0));
    shot.target.xy = clamp(shot.target, whole.target - leeway, whole.target + leeway).xy;
    return shot;
}

static mb_shot turned(mb_shot shot, float yaw_degrees, float pitch_degrees)
{
    shot.yaw = MB_DEGREES(yaw_degrees);
    shot.pitch = MB_DEGREES(pitch_degrees);
    return shot;
}

static void add_key(mb_camera *camera, double film_time, mb_shot shot)
{
    camera->times[camera->count] = film_time;
    camera->shots[camera->count++] = shot;
}

static mb_camera start_camera(const set *on, mb_clock clock)
{
    return (mb_camera){.clock = clock, .aspect = on->aspect, .flash = result_shot(on)};
}

static mb_camera plan(const set *on, mb_clock clock)
{
    mb_camera camera = start_camera(on, clock);
    double duration = fmax(mb_recording_duration(on->recording), 1e-3);
    double pace = fmin(1, WALK_SHARE * duration / WALK_SECONDS);
    mb_bounds stops[MAX_STOPS];
    int stop_count = find_stops(mb_recording_cast(on->recording), stops);
    for (int i = 0; i < stop_count; i++) {
        waypoint at = walk_at(i, stop_count);
        add_key(&camera, mb_clock_film_time(clock, at.time * pace),
                turned(close_shot(on, stops[i], at.radii, 1), at.yaw, at.pitch));
    }
    mb_shot work = work_shot(on, find_feed(on, stops, stop_count));
    double end = mb_clock_film_time(clock, duration), late = fmin(CLOSING_SECONDS, clock.hold / 3);
    add_key(&camera, mb_clock_film_time(clock, WALK_SECONDS * pace), work);
    add_key(&camera, end - (2 * CLOSING_SECONDS - late) * pace, work);
    add_key(&camera, end + late, camera.flash);
    return camera;
}

mb_camera mb_camera_plan(const mb_recording *recording, mb_bounds machine, float aspect)
{
    set on = make_set(recording, machine, aspect);
    return plan(&on, MB_USUAL_CLOCK);
}

static bool fail_landmark(const set *on, const mb_camera_key *key, mb_error *error)
{
    const mb_cast *cast = mb_recording_cast(on->recording);
    char known[512] = "";
    for (int i = 0; i < cast->landmark_count; i++)
        (void)snprintf(known + strlen(known), sizeof known - strlen(known), "%s%s", i ? ", " : "",
                       cast->landmarks[i].name);
    return mb_fail(error, MB_BAD_INPUT, "the machine has no landmark '%s'; use one of %s",
                   key->landmark, known);
}

static mb_shot key_shot(const set *on, const mb_landmark *landmark, float zoom)
{
    bool whole = strcmp(landmark->name, "machine") == 0;
    if (!whole && strcmp(landmark->name, "picture") != 0)
        return close_shot(on, landmark->bounds, CLOSE_UP_RADII, zoom);
    mb_shot shot = whole ? whole_shot(on) : result_shot(on);
    if (!whole && zoom > 1) // toward the picture's own middle
        shot.target.y = mix((on->picture.low.y + on->picture.high.y) / 2, shot.target.y, 1 / zoom);
    shot.height /= zoom;
    return shot;
}

static bool follow_key(const set *on, const mb_camera_key *key, mb_camera *camera, mb_error *error)
{
    const mb_landmark *landmark = mb_recording_landmark(on->recording, key->landmark);
    if (!landmark)
        return fail_landmark(on, key, error);
    double end = mb_clock_film_time(camera->clock, mb_recording_duration(on->recording));
    double time = key->time + (key->from_end ? end : 0);
    int last = camera->count - 1;
    if (last >= 0 && time <= camera->times[last])
        return mb_fail(error, MB_BAD_INPUT,
                       "the camera key on %s at %.2f s follows one at %.2f s; put them in order",
                       key->landmark, time, camera->times[last]);
    if (last >= 0 && key->cut)
        add_key(camera, time, camera->shots[last]);
    mb_shot shot = key_shot(on, landmark, key->zoom);
    shot.target += vec3(key->shift[0], key->shift[1], key->shift[2]) *
                   (2 * mb_recording_cast(on->recording)->marble_radius);
    add_key(camera, time, turned(shot, key->yaw, key->pitch));
    return true;
}

// Every machine leaves the landmark "machine".
static set machine_set(const mb_recording *recording, float aspect)
{
    const mb_landmark *machine = mb_recording_landmark(recording, "machine");
    return make_set(recording, machine ? machine->bounds : (mb_bounds){-1, 1}, aspect);
}

bool mb_camera_direct(const mb_recording *recording, const mb_direction *direction, float aspect,
                      mb_camera *camera, mb_error *error)
{
    set on = machine_set(recording, aspect);
    *camera = (direction->key_count > 0 ? start_camera : plan)(&on, direction->clock);
    for (int i = 0; i < direction->key_count; i++)
        if (!follow_key(&on, &direction->keys[i], camera, error))
            return false;
    return true;
}

static mb_quat shot_turn(mb_shot shot)
{
    return mb_quat_mul(mb_quat_about(MB_Y, shot.yaw), mb_quat_about(MB_X, -shot.pitch));
}

// From a little aside, so that what stands in line can be told apart, if the target shows that way.
static mb_shot clearest_view(const mb_cast *cast, mb_shot shot)
{
    static const float yaws[] = {12, 0}, pitches[] = {8, -15, 25, -22, -30, 45};
    for (int pitch = 0; pitch < MB_COUNT(pitches); pitch++) {
        for (int yaw = 0; yaw < MB_COUNT(yaws); yaw++) {
            mb_shot view = turned(shot, yaws[yaw], pitches[pitch]);
            if (mb_marble_is_in_sight(cast, view.target, mb_rotate(shot_turn(view), MB_Z)))
                return view;
        }
    }
    return turned(shot, yaws[0], pitches[0]);
}

mb_camera mb_camera_close_up(const mb_recording *recording, mb_bounds place, float aspect)
{
    set on = machine_set(recording, aspect);
    mb_camera camera = start_camera(&on, (mb_clock){.fps = MB_USUAL_CLOCK.fps});
    mb_shot shot = close_shot(&on, place, CLOSE_UP_RADII, 1);
    shot.target = (place.low + place.high) / 2;
    add_key(&camera, 0, clearest_view(mb_recording_cast(recording), shot));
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
    if (key == 0 || key == camera->count - 1 || span_after(camera, key - 1) == 0 ||
        span_after(camera, key) == 0)
        return 0;
    float before = rise_after(camera, key - 1, channel) / span_after(camera, key - 1);
    float after = rise_after(camera, key, channel) / span_after(camera, key);
    return before * after > 0 ? 2 * before * after / (before + after) : 0;
}

mb_shot mb_camera_shot(const mb_camera *camera, double film_time)
{
    int last = camera->count - 1, key = 0;
    if (camera->clock.flash > 0 && film_time < camera->clock.flash)
        return camera->flash;
    if (film_time >= camera->times[last])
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
    mb_quat turn = shot_turn(shot);
    float pixel = FIELD_OF_VIEW / max(frame->width, frame->height);
    vec3 forward = mb_rotate(turn, -MB_Z);
    frame->forward = extend(forward, pixel);
    frame->eye = extend(shot.target - forward * (shot.height / (pixel * frame->height)), 0);
    frame->right = extend(mb_rotate(turn, MB_X * pixel), 0);
    frame->down = extend(mb_rotate(turn, MB_Y * -pixel), 0);
    frame->corner = extend(forward, 0) - frame->right * (frame->width / 2.0f) -
                    frame->down * (frame->height / 2.0f);
}
