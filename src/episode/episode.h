// An episode's settings: from episode.ini or the command line, checked, with defaults filled in.
#pragma once

#include <stdint.h>

#include "base/error.h"
#include "machines/machine.h"

#define MB_EPISODE_FILE "episode.ini"

typedef enum {
    MB_KEY_MACHINE,
    MB_KEY_PICTURE,
    MB_KEY_LANES,
    MB_KEY_ROWS,
    MB_KEY_GROUPS,
    MB_KEY_COLORS,
    MB_KEY_SEED,
    MB_KEY_COUNT,
} mb_key;

extern const char *const mb_key_names[MB_KEY_COUNT];

// Settings as they were typed.
typedef struct {
    char *values[MB_KEY_COUNT]; // NULL where left out
    char *file;                 // NULL if they are command-line options
    int lines[MB_KEY_COUNT];
} mb_settings;

typedef struct {
    const mb_machine *machine;
    char *picture;        // procedural, or a path that opens from the working directory
    char *picture_origin; // "FILE:LINE: " to put before a complaint about the picture, or ""
    int lanes, rows, groups, colors; // groups is 0 if the machine has none
    uint64_t seed;
} mb_episode;

// `machines` are those to choose from, listed as in mb_machines.
bool mb_episode_check(const mb_settings *settings, const mb_machine *machines, mb_episode *episode,
                      mb_error *error);
// Reads and checks episode.ini in a folder.
bool mb_episode_read(const char *folder, const mb_machine *machines, mb_episode *episode,
                     mb_error *error);
// The text of an episode.ini that names the picture as `picture`. Free it.
char *mb_episode_format(const mb_episode *episode, const char *picture);

void mb_episode_destroy(mb_episode *episode);
void mb_settings_destroy(mb_settings *settings);
