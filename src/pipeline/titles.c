#include "pipeline/titles.h"

// In seconds.
#define TITLE_LENGTH 4.0
#define LEAST_CAPTION_LENGTH 2.5 // so that it can be read, however short the hold
#define FADE 0.3

bool mb_titles_create(mb_titles *titles, const mb_episode *episode, double duration, int width,
                      int height, mb_error *error)
{
    const mb_film_style *film = &episode->film;
    mb_clock clock = film->direction.clock;
    double length = mb_clock_length(clock, duration);
    double closing =
        fmax(fmin(mb_clock_film_time(clock, duration), length - LEAST_CAPTION_LENGTH), length / 2);
    *titles = (mb_titles){
        .cards = {[MB_TITLE] = {film->title, NULL, -INFINITY, fmin(TITLE_LENGTH, closing)},
                  [MB_CLOSING_CAPTION] = {film->caption, NULL, closing, INFINITY}},
        .frame_width = width,
    };
    for (int kind = 0; kind < MB_TITLE_COUNT; kind++) {
        const char *text = titles->cards[kind].text;
        if (text && !(titles->cards[kind].caption =
                          mb_caption_create(text, mb_safe_caption_area(width, height), error)))
            return mb_settings_blame(&episode->settings,
                                     kind == MB_TITLE ? MB_KEY_TITLE : MB_KEY_CAPTION, error);
    }
    return true;
}

void mb_titles_destroy(mb_titles *titles)
{
    for (int kind = 0; kind < MB_TITLE_COUNT; kind++)
        g_clear_pointer(&titles->cards[kind].caption, mb_caption_destroy);
}

float mb_title_opacity(const mb_titles *titles, mb_title_kind kind, double film_time)
{
    double within = fmin(film_time - titles->cards[kind].from, titles->cards[kind].to - film_time);
    return titles->cards[kind].text ? (float)CLAMP(within / FADE, 0, 1) : 0;
}

void mb_titles_lay(const mb_titles *titles, double film_time, uint8_t *pixels)
{
    for (int kind = 0; kind < MB_TITLE_COUNT; kind++) {
        float opacity = mb_title_opacity(titles, kind, film_time);
        if (opacity > 0)
            mb_caption_lay(titles->cards[kind].caption, opacity, pixels, titles->frame_width);
    }
}
