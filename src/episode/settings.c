#include "episode/settings.h"

#include <glib.h>

#include "base/procedural.h"
#include "picture/palette.h"

const mb_key_info mb_keys[MB_KEY_COUNT] = {
    [MB_KEY_PICTURE] = {"picture", "FILE", MB_SUNSET, "A picture file, or " MB_SUNSET},
    [MB_KEY_MACHINE] = {"machine", "NAME", "sorter",
                        "sorter (default), or cascade, whose picture is painted, not sorted"},
    [MB_KEY_LANES] = {"lanes", "N", "30",
                      "Marbles across (default: by the picture and the length)"},
    [MB_KEY_ROWS] = {"rows", "N", "30", "Marbles down (default: by the picture and the length)"},
    [MB_KEY_GROUPS] = {"groups", "N", "6",
                       "A sorter's feeders, each with its own lanes (default: the fastest)"},
    [MB_KEY_MAX_LENGTH] = {"max-length", "SECONDS", "60",
                           "The longest film that a chosen size may give (default: 180)"},
    [MB_KEY_SEED] = {"seed", "N", "2", "Picks the shuffle (default: 1)"},
    [MB_KEY_COLORS] = {"colors", "N", "32",
                       "Most colours to use (default: 20, or all of a palette or of pixel art)"},
    [MB_KEY_PALETTE] = {"palette", "FILE", MB_MARBLE_PALETTE,
                        "A .gpl file, a list of hex colours, or " MB_MARBLE_PALETTE
                        " for the built-in 20"},
    [MB_KEY_DITHER] = {"dither", NULL, "on", "Mix colours to stand for those in between"},
    [MB_KEY_FRAMING] = {"framing", "crop|fit", "fit",
                        "Fill the lanes, or show all of the picture (default: crop)"},
    [MB_KEY_FOCUS] = {"focus", "X,Y", "50%, 30%",
                      "The point that a crop keeps, from the top left (default: 50%,50%)"},
    [MB_KEY_ZOOM] = {"zoom", "N", "2", "Crop this many times closer on the focus (default: 1)"},
    [MB_KEY_BACKGROUND] = {"background", "COLOUR", "#102030",
                           "Behind transparent parts and around a fit (default: white)"},
    [MB_KEY_ASPECT] = {"aspect", "W:H", "16:9", "The frame's shape: 9:16 (default), 1:1, 16:9..."},
    [MB_KEY_FPS] = {"fps", "30|60", "60", "Frames a second (default: 30)"},
    [MB_KEY_FLASH] = {"flash", "on|off", "off", "Open with a flash of the result (default: on)"},
    [MB_KEY_HOLD] = {"hold", "SECONDS", "5", "How long the film stays on the result (default: 3)"},
    [MB_KEY_CAMERA] = {"camera", "KEYS", "0 machine, end-2 machine, end picture",
                       "TIME [cut] LANDMARK [zoom N] [yaw N] [pitch N], ... (default: auto)"},
    [MB_KEY_TITLE] = {"title", "TEXT", "Guess the picture", "Shown as the film opens"},
    [MB_KEY_CAPTION] = {"caption", "TEXT", "Did you guess?", "Shown as the film closes"},
    [MB_KEY_MUSIC] = {"music", "FILE", "song.mp3", "Played under the clicks"},
    [MB_KEY_MUSIC_GAIN] = {"music-gain", "DB", "-6",
                           "Makes the music louder or softer (default: 0)"},
    [MB_KEY_COVER_TIME] = {"cover-time", "SECONDS", "12",
                           "The film time that --cover shows (default: the end)"},
};

bool mb_names_a_file(mb_key key, const char *value)
{
    return value && *value &&
           ((key == MB_KEY_PICTURE && !mb_is_procedural(value)) ||
            (key == MB_KEY_PALETTE && !mb_is_marble_palette(value)) || key == MB_KEY_MUSIC);
}

void mb_settings_set(mb_settings *settings, mb_key key, char *value)
{
    g_free(settings->values[key]);
    settings->values[key] = value;
    settings->lines[key] = 0;
}

void mb_settings_merge(mb_settings *settings, const mb_settings *from)
{
    if (!settings->file)
        settings->file = g_strdup(from->file);
    for (int key = 0; key < MB_KEY_COUNT; key++) {
        if (from->values[key]) {
            mb_settings_set(settings, key, g_strdup(from->values[key]));
            settings->lines[key] = from->lines[key];
        }
    }
}

bool mb_settings_blame(const mb_settings *settings, mb_key key, mb_error *error)
{
    mb_error cause = *error;
    return settings->lines[key] && mb_fail(error, cause.status, "%s:%d: %s", settings->file,
                                           settings->lines[key], cause.message);
}

void mb_settings_destroy(mb_settings *settings)
{
    if (!settings)
        return;
    for (int key = 0; key < MB_KEY_COUNT; key++)
        g_clear_pointer(&settings->values[key], g_free);
    g_clear_pointer(&settings->file, g_free);
}
