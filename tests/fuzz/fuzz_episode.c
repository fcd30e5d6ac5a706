#include <math.h>

#include "episode/episode.h"
#include "fuzzing.h"

static void require_in_range(const mb_episode *episode)
{
    const mb_film_style *film = &episode->film;
    const mb_clock *clock = &film->direction.clock;
    require(episode->picture && *episode->picture);
    require(episode->lanes * episode->rows <= episode->machine->max_marbles);
    require(episode->max_length >= 1 && isfinite(episode->max_length));
    require(episode->style.zoom >= 1 && episode->style.zoom <= MB_PICTURE_MAX_ZOOM);
    require(fabsf(episode->style.focus_x - 0.5f) <= 0.5f);
    require(fabsf(episode->style.focus_y - 0.5f) <= 0.5f);
    require(film->width > 0 && film->height > 0 && film->width % 2 + film->height % 2 == 0);
    require(mb_clock_frames(*clock, 1) >= clock->fps && film->cover_time >= 0);
    require(!film->title || g_utf8_validate(film->title, -1, NULL));
    for (int i = 0; i < film->direction.key_count; i++) {
        const mb_camera_key *key = &film->direction.keys[i];
        require(fabs(key->time) <= MB_MAX_FILM_TIME && key->zoom >= MB_MIN_ZOOM && *key->landmark);
    }
}

// What `marbles new` would write for these settings must read back as the same.
static void require_round_trip(const mb_settings *settings)
{
    g_autofree char *text = mb_settings_format(settings);
    write_fuzz_file(MB_EPISODE_FILE, text, strlen(text));
    mb_error error;
    mb_settings again;
    require_ok(mb_settings_read(fuzz_folder(), &again, &error), error);
    for (mb_key key = 0; key < MB_KEY_COUNT; key++)
        if (!mb_names_a_file(key, settings->values[key])) // `new` names its own copies
            g_assert_cmpstr(settings->values[key], ==, again.values[key]);
    mb_settings_destroy(&again);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    write_fuzz_file(MB_EPISODE_FILE, data, size);
    mb_error error;
    g_auto(mb_episode) episode;
    if (!mb_episode_read(fuzz_folder(), NULL, mb_machines, &episode, &error)) {
        require_refusal(&error, MB_EPISODE_FILE);
        return 0;
    }
    accepted_inputs++;
    require_in_range(&episode);
    require_round_trip(&episode.settings);
    return 0;
}
