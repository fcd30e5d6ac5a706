// A film as a folder of numbered PNGs.
#include <stdio.h>

#include "picture/png.h"
#include "pipeline/sequence.h"

typedef struct {
    const mb_sequence *sequence;
    const mb_film_part *part; // the one being drawn, or one before it
} writer;

static char *frame_path(const mb_sequence *sequence, int frame)
{
    g_autofree char *name = g_strdup_printf("%05d.png", frame);
    return g_build_filename(sequence->options->path, name, NULL);
}

static bool list_missing(const mb_sequence *sequence, const mb_film_part *part, GArray *missing,
                         mb_error *error)
{
    for (int frame = part->frames.first; frame < part->frames.first + part->frames.count; frame++) {
        g_autofree char *path = frame_path(sequence, frame);
        if (mb_sequence_keeps(sequence, path) &&
            mb_png_has_mark(path, mb_frame_mark(part->mark, frame)))
            continue;
        if (sequence->options->join)
            return mb_fail_to_join(sequence, part,
                                   g_file_test(path, G_FILE_TEST_EXISTS) ? path : NULL, error);
        if (!sequence->options->force && !mb_check_replaceable(path, MB_MARK_START, error))
            return false;
        g_array_append_val(missing, frame);
    }
    return true;
}

static bool save_frame(void *context, int frame, const uint8_t *pixels, mb_error *error)
{
    writer *self = context;
    while (frame >= self->part->frames.first + self->part->frames.count)
        self->part++;
    const mb_render_options *look = &self->sequence->production->look;
    mb_staging *staging = self->sequence->staging;
    g_autofree char *path = frame_path(self->sequence, frame);
    mb_staging_aim(staging, path);
    return mb_png_write_frame(pixels, look->width, look->height,
                              mb_frame_mark(self->part->mark, frame).text, staging->path, error) &&
           mb_staging_commit_file(staging, error);
}

// Left from a longer film, they would run on after this one's end.
static void remove_later_frames(const mb_sequence *sequence, int first)
{
    for (int frame = first;; frame++) {
        g_autofree char *path = frame_path(sequence, frame);
        if (!mb_file_head_has(path, MB_MARK_START) || remove(path) != 0)
            return;
    }
}

bool mb_write_frames(const mb_sequence *sequence, mb_error *error)
{
    g_autoptr(GArray) parts = mb_sequence_parts(sequence);
    g_autoptr(GArray) missing = g_array_new(FALSE, FALSE, sizeof(int));
    for (guint i = 0; i < parts->len; i++)
        if (!list_missing(sequence, &g_array_index(parts, mb_film_part, i), missing, error))
            return false;
    writer self = {sequence, (const mb_film_part *)parts->data};
    if (!mb_sequence_draw(sequence, missing, (mb_frame_sink){save_frame, &self}, error))
        return false;
    if (isinf(sequence->options->to))
        remove_later_frames(sequence, mb_production_frames(sequence->production));
    return true;
}
