#include "preview/orbit.h"

#include <string.h>

// In choosing a landmark, a zoom of e counts as much as being this many frames away from it.
#define ZOOM_WEIGHT 0.3f
// And so does a zoom that a key cannot have.
#define BEYOND_ZOOM_WEIGHT 1000

static mb_shot shot_of(const mb_production *production, mb_camera_key key)
{
    mb_direction direction = {production->camera.clock, 1, {key}};
    mb_camera camera;
    mb_error error;
    bool found = mb_camera_direct(production->recording, &direction, production->camera.aspect,
                                  &camera, &error);
    return found ? camera.shots[0] : production->camera.flash;
}

// The key on one landmark that comes nearest to a shot. `strain` is low if the landmark suits it.
static mb_camera_key key_on(const mb_production *production, const char *landmark, mb_shot shot,
                            float *strain)
{
    mb_camera_key key = {
        .zoom = 1,
        .yaw = CLAMP(shot.yaw / MB_DEGREES(1), -MB_MAX_YAW, MB_MAX_YAW),
        .pitch = CLAMP(shot.pitch / MB_DEGREES(1), MB_MIN_PITCH, MB_MAX_PITCH),
    };
    g_strlcpy(key.landmark, landmark, sizeof key.landmark);
    float zoom = shot_of(production, key).height / shot.height;
    key.zoom = CLAMP(zoom, MB_MIN_ZOOM, MB_MAX_ZOOM);
    mb_vec3 apart = shot.target - shot_of(production, key).target;
    float marble = 2 * mb_recording_cast(production->recording)->marble_radius;
    for (int axis = 0; axis < 3; axis++)
        key.shift[axis] = CLAMP(apart[axis] / marble, -MB_MAX_SHIFT, MB_MAX_SHIFT);
    *strain = mb_length(apart) / shot.height + ZOOM_WEIGHT * fabsf(logf(key.zoom)) +
              BEYOND_ZOOM_WEIGHT * fabsf(logf(zoom / key.zoom));
    return key;
}

static mb_camera_key nearest_key(const mb_production *production, mb_shot shot)
{
    const mb_cast *cast = mb_recording_cast(production->recording);
    mb_camera_key best = {.zoom = 1};
    float least = INFINITY;
    for (int i = 0; i < cast->landmark_count; i++) {
        float strain;
        mb_camera_key key = key_on(production, cast->landmarks[i].name, shot, &strain);
        if (strain < least) {
            least = strain;
            best = key;
        }
    }
    return best;
}

mb_shot mb_orbit(const mb_production *production, mb_shot shot, mb_nudge nudge)
{
    // Sliding along the machine's face keeps it in focus from any side.
    shot.target += (mb_vec3){nudge.right, nudge.up, 0} * shot.height;
    shot.height /= exp2f(nudge.zoom);
    shot.yaw += MB_DEGREES(nudge.yaw);
    shot.pitch += MB_DEGREES(nudge.pitch);
    return shot_of(production, nearest_key(production, shot));
}

static void add_number(GString *line, double number)
{
    char text[G_ASCII_DTOSTR_BUF_SIZE];
    g_string_append_printf(line, " %s", g_ascii_formatd(text, sizeof text, "%g", number));
}

char *mb_orbit_key_line(const mb_production *production, mb_shot shot, double film_time)
{
    mb_camera_key key = nearest_key(production, shot);
    const struct {
        const char *name;
        double value, usual, steps; // it is rounded to so many steps in 1
    } words[] = {
        {"zoom", key.zoom, 1, 1000},  {"yaw", key.yaw, 0, 10},
        {"pitch", key.pitch, 0, 10},  {"right", key.shift[0], 0, 100},
        {"up", key.shift[1], 0, 100}, {"near", key.shift[2], 0, 100},
    };
    GString *line = g_string_new("camera =");
    // Rounded down, so that the key has been reached by its frame.
    add_number(line, floor(film_time * 100 + 1e-6) / 100);
    g_string_append_printf(line, " %s", key.landmark);
    for (size_t i = 0; i < G_N_ELEMENTS(words); i++) {
        double value = round(words[i].value * words[i].steps) / words[i].steps;
        if (value == words[i].usual)
            continue;
        g_string_append_printf(line, " %s", words[i].name);
        add_number(line, value);
    }
    return g_string_free(line, FALSE);
}
