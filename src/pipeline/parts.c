#include "pipeline/parts.h"

#include "pipeline/inputs.h"

static int part_frames(const mb_production *production)
{
    return MB_PART_SECONDS * production->camera.clock.fps;
}

// The bake, its place on the clock, and the camera in some frames.
static GChecksum *start_checksum(const mb_production *production, int first, int end)
{
    GChecksum *checksum = g_checksum_new(G_CHECKSUM_SHA256);
    const mb_camera *camera = &production->camera;
    mb_checksum_add(checksum, "%s %d %a %a %d %d", production->bake_id, camera->clock.fps,
                    camera->clock.flash, camera->aspect, first, end);
    for (int frame = first; frame <= end; frame++) {
        mb_shot shot = mb_camera_shot(camera, mb_frame_time(production, frame));
        // Rounded, since another machine's libm may differ in the last bit.
        mb_checksum_add(checksum, "%.3f %.3f %.3f %.3f %.3f %.3f", shot.target.x, shot.target.y,
                        shot.target.z, shot.height, shot.yaw, shot.pitch);
    }
    return checksum;
}

mb_mark mb_part_mark(const mb_production *production, int frame)
{
    int first = frame - frame % part_frames(production), end = first + part_frames(production);
    g_autoptr(GChecksum) checksum = start_checksum(production, first, end);
    const mb_render_options *look = &production->look;
    mb_checksum_add(checksum, "%d %d %d %d %d", look->width, look->height, look->quality, look->spp,
                    look->denoise);
    const mb_titles *titles = &production->titles;
    for (int at = first; at < end; at++) {
        for (int kind = 0; kind < MB_TITLE_COUNT; kind++) {
            float opacity = mb_title_opacity(titles, kind, mb_frame_time(production, at));
            if (opacity > 0)
                mb_checksum_add(checksum, "%d %a %s", at, opacity, titles->cards[kind].text);
        }
    }
    return mb_mark_of(checksum);
}

mb_mark mb_frame_mark(mb_mark part, int frame)
{
    g_autofree char *number = g_strdup_printf("%d", frame);
    return mb_mark_with(part, number);
}

mb_mark mb_soundtrack_mark(const mb_production *production)
{
    g_autoptr(GChecksum) checksum = start_checksum(production, 0, mb_production_frames(production));
    return mb_mark_of(checksum);
}

bool mb_sound_mark(const mb_production *production, mb_frame_range frames, mb_mark *mark,
                   mb_error *error)
{
    const mb_episode *episode = &production->episode;
    g_autoptr(GChecksum) checksum = g_checksum_new(G_CHECKSUM_SHA256);
    // Its loudness is set over the whole film.
    mb_checksum_add(checksum, "%s", mb_soundtrack_mark(production).text);
    if (!mb_inputs_add(checksum, &episode->settings, MB_KEY_MUSIC, error))
        return false;
    mb_checksum_add(checksum, "%a %d %d", episode->film.music_gain, frames.first, frames.count);
    *mark = mb_mark_of(checksum);
    return true;
}

GArray *mb_film_parts(const mb_production *production, mb_frame_range frames)
{
    GArray *parts = g_array_new(FALSE, FALSE, sizeof(mb_film_part));
    for (int first = frames.first, end = first + frames.count; first < end;) {
        int number = first / part_frames(production);
        int count = MIN((number + 1) * part_frames(production), end) - first;
        mb_film_part part = {number, {first, count}, mb_part_mark(production, first)};
        g_array_append_val(parts, part);
        first += count;
    }
    return parts;
}
