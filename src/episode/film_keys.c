#include "episode/film_keys.h"

#include "episode/values.h"

enum {
    SHORT_SIDE = 1080, // pixels
    MAX_ELONGATION = 3,
    MAX_HOLD = 60,     // s
    MAX_LETTERS = 200, // of a title or caption
};

static bool check_aspect(const mb_settings *settings, mb_film_style *film, mb_error *error)
{
    const char *text = settings->values[MB_KEY_ASPECT];
    g_auto(GStrv) sides = g_strsplit_set(text ? text : "9:16", ":/", 2);
    double across, down;
    if (g_strv_length(sides) != 2 || !mb_parse_number(sides[0], 0.01, 1e4, "", &across) ||
        !mb_parse_number(sides[1], across / MAX_ELONGATION, across * MAX_ELONGATION, "", &down))
        return mb_refuse(settings, MB_KEY_ASPECT, error,
                         "use 9:16, 1:1, 16:9 or another shape from 1:%d to %d:1", MAX_ELONGATION,
                         MAX_ELONGATION);
    // A video's sides are even.
    film->width = 2 * (int)lround(across / fmin(across, down) * SHORT_SIDE / 2);
    film->height = 2 * (int)lround(down / fmin(across, down) * SHORT_SIDE / 2);
    return true;
}

static bool check_clock(const mb_settings *settings, mb_clock *clock, mb_error *error)
{
    *clock = MB_USUAL_CLOCK;
    const char *text = settings->values[MB_KEY_FPS];
    double fps = clock->fps;
    if (text && (!mb_parse_number(text, 30, 60, "fps", &fps) || (fps != 30 && fps != 60)))
        return mb_refuse(settings, MB_KEY_FPS, error, "use 30 or 60");
    clock->fps = (int)fps;
    bool flash = true;
    if (!mb_read_switch(settings, MB_KEY_FLASH, &flash, error))
        return false;
    clock->flash = flash ? clock->flash : 0;
    return mb_read_number(settings, MB_KEY_HOLD, 0, MAX_HOLD, "s", &clock->hold, error);
}

static bool check_text(const mb_settings *settings, mb_key key, const char **text, mb_error *error)
{
    *text = mb_text_of(settings, key);
    if (*text && !g_utf8_validate(*text, -1, NULL))
        return mb_refuse(settings, key, error, "write it in UTF-8");
    return !*text || g_utf8_strlen(*text, -1) <= MAX_LETTERS ||
           mb_refuse(settings, key, error, "use at most %d characters", MAX_LETTERS);
}

bool mb_check_film_keys(const mb_settings *settings, mb_film_style *film, mb_error *error)
{
    film->music = mb_text_of(settings, MB_KEY_MUSIC);
    film->cover_time = INFINITY;
    return check_aspect(settings, film, error) &&
           check_clock(settings, &film->direction.clock, error) &&
           mb_check_camera_keys(settings, &film->direction, error) &&
           check_text(settings, MB_KEY_TITLE, &film->title, error) &&
           check_text(settings, MB_KEY_CAPTION, &film->caption, error) &&
           mb_read_number(settings, MB_KEY_MUSIC_GAIN, -30, 6, "dB", &film->music_gain, error) &&
           mb_read_number(settings, MB_KEY_COVER_TIME, 0, MB_MAX_FILM_TIME, "s", &film->cover_time,
                          error);
}
