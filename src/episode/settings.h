// An episode's settings as they were typed, in episode.ini or on the command line.
#pragma once

#include "base/error.h"

#define MB_EPISODE_FILE "episode.ini"

typedef enum {
    MB_KEY_PICTURE,
    MB_KEY_MACHINE,
    MB_KEY_LANES,
    MB_KEY_ROWS,
    MB_KEY_GROUPS,
    MB_KEY_MAX_LENGTH,
    MB_KEY_SEED,
    MB_KEY_COLORS,
    MB_KEY_PALETTE,
    MB_KEY_DITHER,
    MB_KEY_FRAMING,
    MB_KEY_FOCUS,
    MB_KEY_ZOOM,
    MB_KEY_BACKGROUND,
    // These need no new bake.
    MB_KEY_ASPECT,
    MB_KEY_FPS,
    MB_KEY_FLASH,
    MB_KEY_HOLD,
    MB_KEY_CAMERA,
    MB_KEY_TITLE,
    MB_KEY_CAPTION,
    MB_KEY_MUSIC,
    MB_KEY_MUSIC_GAIN,
    MB_KEY_COVER_TIME,
    MB_KEY_COUNT,
    MB_FIRST_FILM_KEY = MB_KEY_ASPECT,
} mb_key;

typedef struct {
    const char *name;    // as an option has it; episode.ini takes _ as well as -
    const char *value;   // what kind, for the help; NULL for an option that only turns it on
    const char *example; // of a value
    const char *help;
} mb_key_info;

extern const mb_key_info mb_keys[MB_KEY_COUNT];

typedef struct {
    char *values[MB_KEY_COUNT]; // NULL where left out; a path opens from the working directory
    char *file;                 // NULL if all are options
    int lines[MB_KEY_COUNT];    // 0 for an option
} mb_settings;

// Reads episode.ini in a folder.
bool mb_settings_read(const char *folder, mb_settings *settings, mb_error *error);
// The text of an episode.ini, with an example of each key that is left out. Free it.
char *mb_settings_format(const mb_settings *settings);
// Copies every value that `from` has.
void mb_settings_merge(mb_settings *settings, const mb_settings *from);
// Takes the value, to free.
void mb_settings_set(mb_settings *settings, mb_key key, char *value);
void mb_settings_destroy(mb_settings *settings);

// Whether this value of the key is a path, rather than something built in or not a file at all.
bool mb_names_a_file(mb_key key, const char *value);
// Puts the file and line of a key, if it has them, before an error's message. Always false.
bool mb_settings_blame(const mb_settings *settings, mb_key key, mb_error *error);
