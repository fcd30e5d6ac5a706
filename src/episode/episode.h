// An episode: its settings, checked, with defaults filled in.
#pragma once

#include <stdint.h>

#include "base/direction.h"
#include "episode/settings.h"
#include "machines/machine.h"
#include "picture/picture.h"

// All that can change without a new bake.
typedef struct {
    mb_direction direction;
    int width, height;           // pixels
    const char *title, *caption; // UTF-8, with \n for a new line; NULL for none
    const char *music;           // a path, or NULL
    double music_gain;           // dB
    double cover_time;           // film time; INFINITY for the end
} mb_film_style;

typedef struct {
    mb_settings settings; // which hold all the text that the rest points to
    const mb_machine *machine;
    const char *picture; // procedural, or a path that opens from the working directory
    const char *palette; // as for mb_palette_read, or NULL
    int lanes, rows;     // 0 if it is to be chosen
    int groups;          // 0 for the machine's default, or if it has none
    double max_length;   // s of film
    uint64_t seed;
    mb_picture_style style;
    mb_film_style film;
} mb_episode;

// `machines` are those to choose from, listed as in mb_machines.
bool mb_episode_check(const mb_settings *settings, const mb_machine *machines, mb_episode *episode,
                      mb_error *error);
// Reads and checks episode.ini in a folder. `options`, unless NULL, overrule it.
bool mb_episode_read(const char *folder, const mb_settings *options, const mb_machine *machines,
                     mb_episode *episode, mb_error *error);
void mb_episode_destroy(mb_episode *episode);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(mb_episode, mb_episode_destroy)

// Whether the episode's groups, if it names any, can serve this many lanes.
bool mb_episode_allows_lanes(const mb_episode *episode, int lanes);
