// What was asked of a render, as one mark.
#include "pipeline/film.h"
#include "pipeline/inputs.h"

bool mb_order_mark(const mb_episode *episode, const mb_film_options *options, mb_mark *mark,
                   mb_error *error)
{
    g_autofree char *inputs = mb_inputs_hash(episode, error);
    if (!inputs)
        return false;
    g_autoptr(GChecksum) checksum = g_checksum_new(G_CHECKSUM_SHA256);
    const mb_render_options *look = &options->look;
    mb_checksum_add(checksum, "%s %s %d %a %a %d %d %d %d %d", MARBLES_VERSION, inputs,
                    options->form, options->from, options->to, look->width, look->height,
                    look->quality, look->spp, look->denoise);
    for (mb_key key = MB_FIRST_FILM_KEY; key < MB_KEY_COUNT; key++) {
        const char *value = episode->settings.values[key];
        if (options->form != MB_FILM_VIDEO && (key == MB_KEY_MUSIC || key == MB_KEY_MUSIC_GAIN))
            continue;
        if (!mb_names_a_file(key, value))
            mb_checksum_add(checksum, "%s", value ? value : "");
        else if (!mb_inputs_add(checksum, &episode->settings, key, error))
            return false;
    }
    *mark = mb_mark_of(checksum);
    return true;
}
