// A key is TIME [cut] LANDMARK [zoom N] [yaw DEGREES] [pitch DEGREES] [right N] [up N] [near N].
// Commas part the keys.
#include <string.h>

#include "episode/film_keys.h"
#include "episode/values.h"

static bool parse_time(const char *word, mb_camera_key *key)
{
    key->from_end = g_str_has_prefix(word, "end");
    if (!key->from_end)
        return mb_parse_number(word, 0, MB_MAX_FILM_TIME, "s", &key->time);
    const char *offset = word + strlen("end");
    if (!*offset)
        return true;
    bool parsed =
        strchr("+-", *offset) && mb_parse_number(offset + 1, 0, MB_MAX_FILM_TIME, "s", &key->time);
    key->time *= *offset == '-' ? -1 : 1;
    return parsed;
}

// Returns advice, or NULL if the word and its number are good.
static const char *parse_adjustment(const char *word, const char *text, mb_camera_key *key)
{
    const char *shift_advice = "move right, up or near by -1000 to 1000 marbles";
    const struct {
        const char *name;
        double low, high;
        float *value;
        const char *advice;
    } adjustments[] = {
        {"zoom", MB_MIN_ZOOM, MB_MAX_ZOOM, &key->zoom, "use a zoom from 0.5 to 10"},
        {"yaw", -MB_MAX_YAW, MB_MAX_YAW, &key->yaw, "use a yaw from -60 to 60"},
        {"pitch", MB_MIN_PITCH, MB_MAX_PITCH, &key->pitch, "use a pitch from -30 to 60"},
        {"right", -MB_MAX_SHIFT, MB_MAX_SHIFT, &key->shift[0], shift_advice},
        {"up", -MB_MAX_SHIFT, MB_MAX_SHIFT, &key->shift[1], shift_advice},
        {"near", -MB_MAX_SHIFT, MB_MAX_SHIFT, &key->shift[2], shift_advice},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(adjustments); i++) {
        double number;
        if (strcmp(word, adjustments[i].name) != 0)
            continue;
        if (!text || !mb_parse_number(text, adjustments[i].low, adjustments[i].high, "", &number))
            return adjustments[i].advice;
        *adjustments[i].value = (float)number;
        return NULL;
    }
    return "follow the landmark only with zoom, yaw, pitch, right, up or near, and part keys with "
           "commas";
}

static const char *parse_key(const char *text, mb_camera_key *key)
{
    *key = (mb_camera_key){.zoom = 1};
    g_auto(GStrv) words = g_regex_split_simple("[ \t=]+", text, G_REGEX_RAW, 0);
    char **word = words;
    if (!parse_time(*word++, key))
        return "start with a time, such as 12.5, end or end-2";
    key->cut = g_strcmp0(*word, "cut") == 0;
    word += key->cut;
    if (!*word || !g_ascii_isalpha(**word))
        return "follow the time with a landmark, such as machine or picture";
    g_strlcpy(key->landmark, *word++, sizeof key->landmark);
    for (; *word; word += 2) {
        const char *advice = parse_adjustment(word[0], word[1], key);
        if (advice)
            return advice;
    }
    return NULL;
}

bool mb_check_camera_keys(const mb_settings *settings, mb_direction *direction, mb_error *error)
{
    const char *typed = settings->values[MB_KEY_CAMERA];
    if (!typed || g_ascii_strcasecmp(typed, "auto") == 0)
        return true;
    g_autofree char *lower = g_ascii_strdown(typed, -1);
    g_auto(GStrv) keys = g_strsplit(lower, ",", -1);
    for (char **text = keys; *text; text++) {
        if (!*g_strstrip(*text))
            continue;
        if (direction->key_count == MB_MAX_CAMERA_KEYS)
            return mb_refuse(settings, MB_KEY_CAMERA, error, "use at most %d keys",
                             MB_MAX_CAMERA_KEYS);
        const char *advice = parse_key(*text, &direction->keys[direction->key_count++]);
        if (advice)
            return mb_refuse(settings, MB_KEY_CAMERA, error, "in '%.60s', %s", *text, advice);
    }
    return true;
}
