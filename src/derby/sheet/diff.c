#include "derby/sheet/diff.h"

#include "derby/art/bake/file.h"
#include "derby/paint/painter.h"
#include "derby/sheet/image.h"
#include "pipeline/file_set.h"
#include "pipeline/mark.h"

#define CHANGED 0xff0040U
#define LOCK_NAME "changes" // of no file: the images have no index

typedef struct {
    char *folder;
    GKeyFile *index;
    mb_staging *scratch; // holds the folder, if it was drawn for this
} version;

static bool draw_version(const mb_art *current, const char *bake, const mb_sheet_options *options,
                         version *drawn, mb_error *error)
{
    mb_art *other = bake ? mb_art_read(current->library, bake, error) : NULL;
    g_autofree char *unique = g_uuid_string_random();
    g_autofree char *place = g_build_filename(g_get_tmp_dir(), unique, NULL);
    bool done = (other || !bake) && (drawn->scratch = mb_staging_for_folder(place, error)) &&
                mb_sheet_write(bake ? other : current, options, drawn->scratch->path, error);
    drawn->folder = done ? g_strdup(drawn->scratch->path) : NULL;
    mb_art_destroy(other);
    return done;
}

static bool open_version(const mb_art *current, const char *path, const mb_sheet_options *options,
                         version *opened, mb_error *error)
{
    if (path && g_file_test(path, G_FILE_TEST_IS_DIR))
        opened->folder = g_strdup(path);
    else if (!draw_version(current, path, options, opened, error))
        return false;
    g_autofree char *index = g_build_filename(opened->folder, MB_SHEET_INDEX, NULL);
    g_autoptr(GError) cause = NULL;
    opened->index = g_key_file_new();
    return g_key_file_load_from_file(opened->index, index, G_KEY_FILE_NONE, &cause) ||
           mb_fail(error, MB_BAD_INPUT, "%s is not a sheet from marbles art sheet (%s: %s)",
                   opened->folder, MB_SHEET_INDEX, cause->message);
}

// NULL, with no error, for a module that the version lacks.
static bool read_image(const version *from, const char *module, cairo_surface_t **image,
                       mb_error *error)
{
    g_autofree char *name = g_key_file_get_string(from->index, module, "image", NULL);
    if (!name)
        return true;
    g_autofree char *path = g_build_filename(from->folder, name, NULL);
    *image = cairo_image_surface_create_from_png(path);
    cairo_surface_flush(*image); // it is about to be written to
    return cairo_image_surface_get_format(*image) == CAIRO_FORMAT_RGB24 ||
           mb_fail(error, MB_BAD_INPUT, "%s is missing, or is not an image of a sheet", path);
}

static int64_t area(cairo_surface_t *image)
{
    return image ? cairo_image_surface_get_width(image) * cairo_image_surface_get_height(image) : 0;
}

// Turns `after` pale, with the changes marked, and counts them. The images are equally wide.
static int64_t mark_changes(cairo_surface_t *before, cairo_surface_t *after)
{
    const uint32_t *old = before ? (uint32_t *)cairo_image_surface_get_data(before) : NULL;
    uint32_t *fresh = after ? (uint32_t *)cairo_image_surface_get_data(after) : NULL;
    int64_t shared = MIN(area(before), area(after));
    int64_t changed = MAX(area(before), area(after)) - shared;
    for (int64_t i = 0; old && fresh && i < shared; i++) {
        bool differs = false;
        for (int shift = 0; shift < 24; shift += 8)
            differs |= abs((int)(old[i] >> shift & 255) - (int)(fresh[i] >> shift & 255)) >=
                       MB_DIFF_LEVELS;
        changed += differs;
        fresh[i] = differs ? CHANGED : (fresh[i] >> 1 & 0x7f7f7f) + 0x808080;
    }
    return changed;
}

static int64_t rise(const version both[2], const char *module, const char *key)
{
    return g_key_file_get_int64(both[1].index, module, key, NULL) -
           g_key_file_get_int64(both[0].index, module, key, NULL);
}

static bool compare_module(const version both[2], const char *module, const char *folder,
                           mb_module_change *change, mb_error *error)
{
    g_autoptr(cairo_surface_t) before = NULL, after = NULL;
    if (!read_image(&both[0], module, &before, error) ||
        !read_image(&both[1], module, &after, error))
        return false;
    if (before && after &&
        (cairo_image_surface_get_width(before) != cairo_image_surface_get_width(after) ||
         rise(both, module, "seeds")))
        return mb_fail(error, MB_BAD_INPUT,
                       "the two versions need the same --zoom and --seed-count");
    g_autofree char *name = g_uri_unescape_string(module, "/");
    g_strlcpy(change->name, name ? name : "?", sizeof change->name);
    change->pixels = mark_changes(before, after);
    change->over_005 = rise(both, module, "over_005");
    change->over_014 = rise(both, module, "over_014");
    if (!folder || !change->pixels || !after)
        return true;
    g_autofree char *image = g_strconcat(change->name, ".png", NULL);
    return mb_write_image(after, folder, image, error);
}

static bool compare(const version both[2], const char *folder, mb_art_changes *changes,
                    mb_error *error)
{
    changes->count = 0;
    for (int i = 0; i < 2; i++) {
        g_auto(GStrv) modules = g_key_file_get_groups(both[i].index, NULL);
        for (int m = 0; m < MB_MAX_MODULES && modules[m]; m++)
            if ((i == 0 || !g_key_file_has_group(both[0].index, modules[m])) &&
                !compare_module(both, modules[m], folder, &changes->modules[changes->count++],
                                error))
                return false;
    }
    return true;
}

// An image from an earlier run would tell of a change that is gone.
static void remove_unchanged(const char *folder, const mb_art_changes *changes)
{
    for (int i = 0; i < changes->count; i++) {
        g_autofree char *image = g_strconcat(changes->modules[i].name, ".png", NULL);
        if (!changes->modules[i].pixels)
            mb_remove_image(folder, image);
    }
}

bool mb_art_diff(const mb_art *current, const char *const versions[2],
                 const mb_sheet_options *options, const char *folder, mb_art_changes *changes,
                 mb_error *error)
{
    g_autoptr(mb_staging) staging = folder ? mb_file_set_stage(folder, LOCK_NAME, error) : NULL;
    const char *sign = options->force ? NULL : MB_MARK_START;
    version both[2] = {0};
    bool done = (staging || !folder) && open_version(current, versions[0], options, both, error) &&
                open_version(current, versions[1], options, both + 1, error) &&
                compare(both, staging ? staging->folder : NULL, changes, error) &&
                (!staging || mb_file_set_commit(staging, folder, LOCK_NAME, sign, error));
    if (done && folder)
        remove_unchanged(folder, changes);
    for (int i = 0; i < 2; i++) {
        g_free(both[i].folder);
        g_clear_pointer(&both[i].index, g_key_file_unref);
        mb_staging_destroy(both[i].scratch);
    }
    return done;
}
