// A film as a video. Its parts and its sound are encoded apart into out/parts/, and then joined.
#include <stdio.h>
#include <string.h>

#include "pipeline/files.h"
#include "pipeline/sequence.h"
#include "pipeline/soundtrack.h"
#include "video/audio.h"
#include "video/join.h"
#include "video/video.h"

typedef struct {
    const mb_sequence *sequence;
    char *folder; // of the parts
    GArray *parts;
    // While one is being drawn.
    const mb_film_part *part;
    mb_staging *staging;
    mb_video *video;
} editor;

// A file's name is its slot, then its mark's hash. A new file replaces the others in its slot, so a
// quick draft or a short range never costs a finished film its parts.
typedef struct {
    char name[96];
    size_t slot_length;
} entry;

static entry entry_for(const char *kind, mb_frame_range frames, mb_mark mark, const char *extension)
{
    entry made;
    made.slot_length = g_snprintf(made.name, sizeof made.name, "%s-%05d-%05d-", kind, frames.first,
                                  frames.first + frames.count - 1);
    g_snprintf(made.name + made.slot_length, sizeof made.name - made.slot_length, "%.8s.%s",
               mark.text + sizeof MB_MARK_START, extension);
    return made;
}

static entry part_entry(const editor *self, const mb_film_part *part)
{
    const mb_production *production = self->sequence->production;
    const mb_render_options *look = &production->look;
    g_autofree char *kind = g_strdup_printf("%dx%dp%d-q%d", look->width, look->height,
                                            production->camera.clock.fps, look->quality);
    return entry_for(kind, part->frames, part->mark, "mp4");
}

static char *path_of(const editor *self, const char *name)
{
    return g_build_filename(self->folder, name, NULL);
}

// The path of another file in the same slot, or NULL.
static char *find_rival(const editor *self, const entry *file)
{
    g_autoptr(GDir) entries = g_dir_open(self->folder, 0, NULL);
    for (const char *name; entries && (name = g_dir_read_name(entries));)
        if (strncmp(name, file->name, file->slot_length) == 0 && strcmp(name, file->name) != 0)
            return path_of(self, name);
    return NULL;
}

static bool commit(const editor *self, const entry *file, mb_staging *staging, mb_error *error)
{
    if (!mb_staging_commit_file(staging, staging->target, error))
        return false;
    g_autofree char *rival = find_rival(self, file);
    if (rival)
        (void)remove(rival);
    return true;
}

static bool is_there(const editor *self, const char *path, mb_mark mark)
{
    return mb_sequence_keeps(self->sequence, path) && mb_file_tail_has(path, mark.text);
}

static bool list_missing(const editor *self, const mb_film_part *part, GArray *missing,
                         mb_error *error)
{
    entry file = part_entry(self, part);
    g_autofree char *path = path_of(self, file.name);
    if (is_there(self, path, part->mark))
        return true;
    if (self->sequence->options->join) {
        g_autofree char *rival = find_rival(self, &file);
        return mb_fail_to_join(self->sequence, part,
                               g_file_test(path, G_FILE_TEST_EXISTS) ? path : rival, error);
    }
    for (int frame = part->frames.first; frame < part->frames.first + part->frames.count; frame++)
        g_array_append_val(missing, frame);
    return true;
}

static bool start_part(editor *self, mb_error *error)
{
    const mb_production *production = self->sequence->production;
    entry file = part_entry(self, self->part);
    g_autofree char *path = path_of(self, file.name);
    self->staging = mb_staging_for_file(path, error);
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

static void drop_part(editor *self)
{
    g_clear_pointer(&self->video, mb_video_destroy);
    g_clear_pointer(&self->staging, mb_staging_destroy);
}

static bool encode_frame(void *context, int frame, const uint8_t *pixels, mb_error *error)
{
    editor *self = context;
    while (frame >= self->part->frames.first + self->part->frames.count)
        self->part++;
    if ((!self->video && !start_part(self, error)) || !mb_video_write(self->video, pixels, error))
        return false;
    if (frame < self->part->frames.first + self->part->frames.count - 1)
        return true;
    entry file = part_entry(self, self->part);
    bool written = mb_video_finish(self->video, error) && commit(self, &file, self->staging, error);
    drop_part(self);
    return written;
}

static bool write_sound(const editor *self, entry *file, mb_error *error)
{
    const mb_sequence *sequence = self->sequence;
    const mb_production *production = sequence->production;
    mb_frame_range frames = sequence->result->frames;
    mb_mark mark;
    if (!mb_sound_mark(production, frames, &mark, error))
        return false;
    g_autofree char *kind = g_strdup_printf("%dx%dp%d-sound", production->look.width,
                                            production->look.height, production->camera.clock.fps);
    *file = entry_for(kind, frames, mark, "m4a");
    g_autofree char *path = path_of(self, file->name);
    if (is_there(self, path, mark))
        return true;
    g_autoptr(mb_staging) staging = mb_staging_for_file(path, error);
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
           mb_audio_encode(&options, error) && commit(self, file, staging, error);
}

static bool join(const editor *self, const entry *sound, mb_error *error)
{
    int count = (int)self->parts->len;
    g_autofree entry *files = g_new(entry, count);
    g_autofree mb_video_part *parts = g_new(mb_video_part, count);
    for (int i = 0; i < count; i++) {
        const mb_film_part *part = &g_array_index(self->parts, mb_film_part, i);
        files[i] = part_entry(self, part);
        parts[i] = (mb_video_part){files[i].name,
                                   mb_frame_time(self->sequence->production, part->frames.count)};
    }
    mb_staging *staging = self->sequence->staging;
    mb_join_options options = {self->folder, parts,         count,
                               sound->name,  staging->path, MB_MARK_START};
    return mb_video_join(&options, error) &&
           mb_staging_commit_file(staging, staging->target, error);
}

static bool edit(editor *self, mb_error *error)
{
    g_autoptr(GArray) missing = g_array_new(FALSE, FALSE, sizeof(int));
    for (guint i = 0; i < self->parts->len; i++)
        if (!list_missing(self, &g_array_index(self->parts, mb_film_part, i), missing, error))
            return false;
    // The sound comes first, so that a fault in the music shows before the long wait.
    bool whole = !self->sequence->options->shards;
    entry sound;
    self->part = (const mb_film_part *)self->parts->data;
    return mb_make_folder(self->folder, error) && (!whole || write_sound(self, &sound, error)) &&
           mb_sequence_draw(self->sequence, missing, (mb_frame_sink){encode_frame, self}, error) &&
           (!whole || join(self, &sound, error));
}

bool mb_write_video(const mb_sequence *sequence, mb_error *error)
{
    editor self = {sequence, g_build_filename(sequence->production->out, MB_PARTS_FOLDER, NULL),
                   .parts = mb_sequence_parts(sequence)};
    bool written = edit(&self, error);
    drop_part(&self);
    g_array_unref(self.parts);
    g_free(self.folder);
    return written;
}
