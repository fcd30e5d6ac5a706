#include "pipeline/shelf.h"

#include <stdio.h>
#include <string.h>

#include "pipeline/files.h"
#include "video/join.h"
#include "video/note.h"

static mb_shelf_file name_file(const mb_production *production, const char *kind,
                               mb_frame_range frames, mb_mark mark, const char *extension)
{
    mb_shelf_file file;
    file.slot_length =
        g_snprintf(file.name, sizeof file.name, "%dx%dp%d-%s-%05d-%05d-", production->look.width,
                   production->look.height, production->camera.clock.fps, kind, frames.first,
                   frames.first + frames.count - 1);
    g_snprintf(file.name + file.slot_length, sizeof file.name - file.slot_length, "%.8s.%s",
               mark.text + sizeof MB_MARK_START, extension);
    return file;
}

mb_shelf_file mb_shelf_part(const mb_production *production, const mb_film_part *part)
{
    g_autofree char *kind = g_strdup_printf("q%d", production->look.quality);
    return name_file(production, kind, part->frames, part->mark, "mp4");
}

mb_shelf_file mb_shelf_sound(const mb_production *production, mb_frame_range frames, mb_mark mark)
{
    return name_file(production, "sound", frames, mark, "m4a");
}

char *mb_shelf_path(const mb_production *production, const char *name)
{
    return g_build_filename(production->out, MB_PARTS_FOLDER, name, NULL);
}

char *mb_shelf_rival(const mb_production *production, const mb_shelf_file *file)
{
    g_autofree char *folder = mb_shelf_path(production, NULL);
    g_autoptr(GDir) entries = g_dir_open(folder, 0, NULL);
    for (const char *name; entries && (name = g_dir_read_name(entries));)
        if (strncmp(name, file->name, file->slot_length) == 0 && strcmp(name, file->name) != 0)
            return mb_shelf_path(production, name);
    return NULL;
}

mb_staging *mb_shelf_stage(const mb_production *production, const mb_shelf_file *file,
                           mb_error *error)
{
    g_autofree char *folder = mb_shelf_path(production, NULL);
    g_autofree char *path = mb_shelf_path(production, file->name);
    return mb_make_folder(folder, error) ? mb_staging_for_file(path, error) : NULL;
}

bool mb_shelf_commit(const mb_production *production, const mb_shelf_file *file,
                     mb_staging *staging, mb_error *error)
{
    if (!mb_staging_commit_file(staging, error))
        return false;
    g_autofree char *rival = mb_shelf_rival(production, file);
    if (rival)
        (void)remove(rival);
    return true;
}

// Its place in the video, or -1.
static int find_part(const mb_stamp *video, const mb_film_part *wanted)
{
    for (guint i = 0; i < video->parts->len; i++) {
        const mb_film_part *part = &g_array_index(video->parts, mb_film_part, i);
        if (part->frames.first == wanted->frames.first &&
            part->frames.count == wanted->frames.count && mb_same_mark(part->mark, wanted->mark))
            return (int)i;
    }
    return -1;
}

// The pieces are in the staging's `path`, on the same file system as the shelf.
static mb_staging *split(const mb_production *production, const char *video, const mb_stamp *stamp,
                         mb_error *error)
{
    g_autoptr(GArray) lengths = g_array_new(FALSE, FALSE, sizeof(int));
    for (guint i = 0; i < stamp->parts->len; i++)
        g_array_append_val(lengths, g_array_index(stamp->parts, mb_film_part, i).frames.count);
    g_autofree char *shelf = mb_shelf_path(production, NULL);
    g_autofree char *place = mb_shelf_path(production, "pieces");
    g_autoptr(mb_staging) pieces =
        mb_make_folder(shelf, error) ? mb_staging_for_folder(place, error) : NULL;
    return pieces && mb_video_split(video, (int *)lengths->data, (int)lengths->len, pieces->path,
                                    error)
               ? g_steal_pointer(&pieces)
               : NULL;
}

static bool shelve_piece(const mb_production *production, const char *piece,
                         const mb_film_part *part, mb_error *error)
{
    mb_shelf_file file = mb_shelf_part(production, part);
    g_autoptr(mb_staging) staging = mb_shelf_stage(production, &file, error);
    return staging && (rename(piece, staging->path) == 0 || mb_fail_to_write(error, piece)) &&
           mb_mp4_add_note(staging->path, part->mark.text, error) &&
           mb_shelf_commit(production, &file, staging, error);
}

bool mb_shelf_reclaim(const mb_production *production, const char *video, const mb_stamp *stamp,
                      GArray *wanted, mb_error *error)
{
    g_autoptr(mb_staging) pieces = NULL;
    for (guint i = wanted->len; i-- > 0;) {
        const mb_film_part *part = &g_array_index(wanted, mb_film_part, i);
        int place = find_part(stamp, part);
        if (place < 0)
            continue;
        if (!pieces && !(pieces = split(production, video, stamp, error)))
            return false;
        g_autofree char *piece = g_strdup_printf("%s/" MB_VIDEO_PIECE, pieces->path, place);
        if (!shelve_piece(production, piece, part, error))
            return false;
        g_array_remove_index(wanted, i);
    }
    return true;
}
