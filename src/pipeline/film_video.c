// A film as a video. Its parts and its sound are encoded apart onto the shelf, and then joined.
#include "pipeline/files.h"
#include "pipeline/sequence.h"
#include "pipeline/shelf.h"
#include "pipeline/soundtrack.h"
#include "video/audio.h"
#include "video/join.h"
#include "video/video.h"

typedef struct {
    const mb_production *production;
    const mb_film_part *part; // the one being drawn, or the next
    mb_staging *staging;
    mb_video *video; // NULL between parts
} encoder;

static bool start_part(encoder *self, mb_error *error)
{
    const mb_production *production = self->production;
    mb_shelf_file file = mb_shelf_part(production, self->part);
    self->staging = mb_shelf_stage(production, &file, error);
    if (!self->staging)
        return false;
    mb_video_options options = {
        .path = self->staging->path,
        .width = production->look.width,
        .height = production->look.height,
        .frame_count = self->part->frames.count,
        .fps = production->camera.clock.fps,
        .comment = self->part->mark.text,
        .joinable = true,
    };
    self->video = mb_video_create(&options, error);
    return self->video != NULL;
}

static void drop_part(encoder *self)
{
    g_clear_pointer(&self->video, mb_video_destroy);
    g_clear_pointer(&self->staging, mb_staging_destroy);
}

static bool encode_frame(void *context, int frame, const uint8_t *pixels, mb_error *error)
{
    encoder *self = context;
    if ((!self->video && !start_part(self, error)) || !mb_video_write(self->video, pixels, error))
        return false;
    if (frame < self->part->frames.first + self->part->frames.count - 1)
        return true;
    mb_shelf_file file = mb_shelf_part(self->production, self->part++);
    bool written = mb_video_finish(self->video, error) &&
                   mb_shelf_commit(self->production, &file, self->staging, error);
    drop_part(self);
    return written;
}

static bool draw_parts(const mb_sequence *sequence, const GArray *parts, mb_error *error)
{
    g_autoptr(GArray) frames = g_array_new(FALSE, FALSE, sizeof(int));
    for (guint i = 0; i < parts->len; i++) {
        mb_frame_range range = g_array_index(parts, mb_film_part, i).frames;
        for (int frame = range.first; frame < range.first + range.count; frame++)
            g_array_append_val(frames, frame);
    }
    encoder self = {sequence->production, .part = (const mb_film_part *)parts->data};
    bool drawn = mb_sequence_draw(sequence, frames, (mb_frame_sink){encode_frame, &self}, error);
    drop_part(&self);
    return drawn;
}

static bool is_there(const mb_sequence *sequence, const char *path, mb_mark mark)
{
    return mb_sequence_keeps(sequence, path) && mb_file_tail_has(path, mark.text);
}

static bool list_missing(const mb_sequence *sequence, const GArray *parts, GArray *missing,
                         mb_error *error)
{
    for (guint i = 0; i < parts->len; i++) {
        const mb_film_part *part = &g_array_index(parts, mb_film_part, i);
        mb_shelf_file file = mb_shelf_part(sequence->production, part);
        g_autofree char *path = mb_shelf_path(sequence->production, file.name);
        if (is_there(sequence, path, part->mark))
            continue;
        if (sequence->options->join) {
            g_autofree char *rival = mb_shelf_rival(sequence->production, &file);
            return mb_fail_to_join(sequence, part,
                                   g_file_test(path, G_FILE_TEST_EXISTS) ? path : rival, error);
        }
        g_array_append_vals(missing, part, 1);
    }
    return true;
}

static bool write_sound(const mb_sequence *sequence, mb_shelf_file *file, mb_error *error)
{
    const mb_production *production = sequence->production;
    mb_frame_range frames = sequence->result->frames;
    mb_mark mark;
    if (!mb_sound_mark(production, frames, &mark, error))
        return false;
    *file = mb_shelf_sound(production, frames, mark);
    g_autofree char *path = mb_shelf_path(production, file->name);
    if (is_there(sequence, path, mark))
        return true;
    g_autoptr(mb_staging) staging = mb_shelf_stage(production, file, error);
    if (!staging || !mb_production_check(&production->episode, error))
        return false;
    g_autofree char *soundtrack = g_build_filename(staging->folder, MB_SOUNDTRACK_FILE, NULL);
    mb_audio_options options = {
        .soundtrack = soundtrack,
        .length = mb_frame_time(production, mb_production_frames(production)),
        .music = production->episode.film.music,
        .music_gain = production->episode.film.music_gain,
        .from = mb_frame_time(production, frames.first),
        .to = mb_frame_time(production, frames.first + frames.count),
        .scratch = staging->folder,
        .path = staging->path,
        .comment = mark.text,
    };
    return mb_soundtrack_write(production, soundtrack, sequence->run, error) &&
           mb_audio_encode(&options, error) && mb_shelf_commit(production, file, staging, error);
}

static bool join(const mb_sequence *sequence, const mb_stamp *stamp, const mb_shelf_file *sound,
                 mb_error *error)
{
    const mb_production *production = sequence->production;
    int count = (int)stamp->parts->len;
    g_autofree mb_shelf_file *files = g_new(mb_shelf_file, count);
    g_autofree mb_video_part *parts = g_new(mb_video_part, count);
    for (int i = 0; i < count; i++) {
        const mb_film_part *part = &g_array_index(stamp->parts, mb_film_part, i);
        files[i] = mb_shelf_part(production, part);
        parts[i] = (mb_video_part){files[i].name, mb_frame_time(production, part->frames.count)};
    }
    mb_staging *staging = sequence->staging;
    g_autofree char *shelf = mb_shelf_path(production, NULL);
    mb_join_options options = {shelf, parts, count, sound->name, staging->path, MB_MARK_START};
    return mb_video_join(&options, error) && mb_stamp_write(stamp, staging->path, error) &&
           mb_film_commit(sequence->options, staging, error);
}

bool mb_write_video(const mb_sequence *sequence, mb_error *error)
{
    const mb_production *production = sequence->production;
    const mb_film_options *options = sequence->options;
    g_autoptr(GArray) parts = mb_sequence_parts(sequence);
    g_autoptr(GArray) missing = g_array_new(FALSE, FALSE, sizeof(mb_film_part));
    if (!list_missing(sequence, parts, missing, error))
        return false;
    if (options->shards)
        return draw_parts(sequence, missing, error);

    mb_stamp stamp = {.report = production->report, .parts = parts};
    if (!mb_order_mark(&production->episode, options, &stamp.order, error))
        return false;
    g_auto(mb_stamp) earlier = {0};
    if (!options->join && mb_may_keep(sequence->run, options->path) &&
        mb_stamp_read(options->path, &earlier)) {
        sequence->result->up_to_date =
            mb_same_mark(earlier.order, stamp.order) && g_str_equal(earlier.report, stamp.report);
        if (sequence->result->up_to_date)
            return true;
        if (!mb_shelf_reclaim(production, options->path, &earlier, missing, error))
            return false;
    }
    // The sound comes first, so that a fault in the music shows before the long wait.
    mb_shelf_file sound;
    return write_sound(sequence, &sound, error) && draw_parts(sequence, missing, error) &&
           join(sequence, &stamp, &sound, error);
}
