#include "derby/sheet/sheet.h"

#include "derby/art/bake/bake.h"
#include "derby/art/bake/measure.h"
#include "derby/art/sprite.h"
#include "derby/paint/painter.h"
#include "derby/sheet/image.h"
#include "pipeline/file_set.h"
#include "pipeline/files.h"
#include "pipeline/mark.h"

enum {
    UNIT = 36,          // pixels a board unit, at a zoom of 1
    OVERVIEW_UNIT = 26, // whatever the zoom
    FRAME_WIDTH = 14,   // board units
    CAPTION = 2,        // board units over the module
    COLUMNS = 5,
    DEFAULT_SEEDS = 500,
};

static mb_view view_at(int height, mb_theme theme, float unit)
{
    return (mb_view){{FRAME_WIDTH * unit, (height + CAPTION + 1) * unit, .theme = theme},
                     MB_XY(0.85f, CAPTION) * unit,
                     unit};
}

mb_view mb_sheet_view(const mb_module *module, mb_theme theme, int zoom)
{
    return view_at(module->height, theme, UNIT * zoom);
}

static char *group_of(const mb_module *module)
{
    return g_uri_escape_string(module->name, " ", TRUE);
}

static char *numbered_name(const mb_library *library, int module)
{
    return g_strdup_printf("%02d-%s", module + 1, library->modules.items[module].name);
}

int mb_sheet_find(const mb_library *library, const char *name, mb_error *error)
{
    g_autofree char *wanted = g_path_get_basename(name);
    if (g_str_has_suffix(wanted, ".png"))
        *strrchr(wanted, '.') = 0;
    for (int i = 0; i < library->modules.count; i++) {
        g_autofree char *numbered = numbered_name(library, i);
        if (!g_ascii_strcasecmp(wanted, library->modules.items[i].name) ||
            !g_ascii_strcasecmp(wanted, numbered))
            return i;
    }
    guint64 number;
    if (g_ascii_string_to_unsigned(wanted, 10, 1, library->modules.count, &number, NULL))
        return (int)number - 1;
    mb_set_error(error, MB_BAD_INPUT, "there is no module '%s'; marbles art sheet shows them",
                 name);
    return -1;
}

// Under its name, and beside a marble for scale.
static bool paint_module(mb_painter *painter, cairo_t *cairo, const mb_art *art, int module,
                         const mb_view *view, mb_error *error)
{
    mb_tower tower = mb_module_tower(art, module);
    mb_display display = {0};
    mb_display_sky(&display, &tower, view, 0);
    mb_display_back_wall(&display, &tower, view);
    mb_display_tower(&display, &tower, view);
    mb_xy caption = mb_view_pixel(view, MB_XY(0, -1.1f));
    mb_display_marble(&display, mb_default_look(module), caption, MB_DISC_RADIUS * view->scale, 0,
                      1);
    mb_display_add(&display, (mb_draw){MB_DRAW_TEXT, mb_tower_tones(&tower, view, 0).ink,
                                       .x = caption.x + 0.6f * view->scale, caption.y,
                                       11 * view->scale, 0.7f * view->scale});
    g_autofree char *name = numbered_name(art->library, module);
    bool painted = mb_painter_paint(painter, cairo, &display, (const char *[]){name}, error);
    mb_display_free(&display);
    return painted;
}

static bool write_overview(mb_painter *painter, const mb_art *art, mb_theme theme,
                           const char *folder, mb_error *error)
{
    int count = art->library->modules.count, tallest = 0;
    for (int i = 0; i < count; i++)
        tallest = MAX(tallest, art->library->modules.items[i].height);
    mb_view view = view_at(tallest, theme, OVERVIEW_UNIT);
    int width = (int)view.screen.width, height = (int)view.screen.height;
    g_autoptr(cairo_surface_t) image = cairo_image_surface_create(
        CAIRO_FORMAT_RGB24, width * COLUMNS, height * ((count + COLUMNS - 1) / COLUMNS));
    for (int i = 0; i < count; i++) {
        int column = i % COLUMNS, row = i / COLUMNS;
        g_autoptr(cairo_surface_t) cell =
            cairo_surface_create_for_rectangle(image, column * width, row * height, width, height);
        g_autoptr(cairo_t) cairo = cairo_create(cell);
        if (!paint_module(painter, cairo, art, i, &view, error))
            return false;
    }
    return mb_write_image(image, folder, "00-overview.png", error);
}

static bool write_modules(mb_painter *painter, const mb_art *art, const mb_sheet_options *options,
                          const char *folder, GKeyFile *index, mb_error *error)
{
    for (int i = 0; i < art->library->modules.count; i++) {
        mb_report_progress(options->run.progress, "painting",
                           (double)i / art->library->modules.count);
        const mb_module *module = &art->library->modules.items[i];
        mb_view view = mb_sheet_view(module, options->theme, options->zoom);
        g_autoptr(cairo_surface_t) image = cairo_image_surface_create(
            CAIRO_FORMAT_RGB24, (int)view.screen.width, (int)view.screen.height);
        g_autoptr(cairo_t) cairo = cairo_create(image);
        g_autofree char *stem = numbered_name(art->library, i),
                        *name = g_strconcat(stem, ".png", NULL);
        if (!paint_module(painter, cairo, art, i, &view, error) ||
            !mb_write_image(image, folder, name, error))
            return false;
        g_autofree char *group = group_of(module);
        g_key_file_set_string(index, group, "image", name);
    }
    return true;
}

static bool price_modules(const mb_art *art, const mb_sheet_options *options, GKeyFile *index,
                          mb_error *error)
{
    int seeds = options->seeds ? options->seeds : DEFAULT_SEEDS;
    mb_races races = {MB_RACE_DEFAULT_MARBLES, MB_LAST_BAKE_SEED + 1, MB_LAST_BAKE_SEED + seeds};
    mb_measure measure;
    if (!mb_art_measure(art, races, options->run.workers, options->run.progress, &measure, error))
        return false;
    for (int i = 0; i < art->library->modules.count; i++) {
        g_autofree char *group = group_of(&art->library->modules.items[i]);
        g_key_file_set_int64(index, group, "over_005", measure.modules_over_005[i]);
        g_key_file_set_int64(index, group, "over_014", measure.modules_over_014[i]);
        g_key_file_set_integer(index, group, "seeds", seeds);
    }
    return true;
}

// A new module renumbers those after it, whose earlier images would stay beside the new ones.
static void remove_outdated(const char *folder, GKeyFile *earlier, GKeyFile *index)
{
    g_auto(GStrv) modules = g_key_file_get_groups(earlier, NULL);
    for (char **module = modules; *module; module++) {
        g_autofree char *was = g_key_file_get_string(earlier, *module, "image", NULL);
        g_autofree char *now = g_key_file_get_string(index, *module, "image", NULL);
        if (was && g_strcmp0(was, now) != 0)
            mb_remove_image(folder, was);
    }
}

bool mb_sheet_write(const mb_art *art, const mb_sheet_options *options, const char *folder,
                    mb_error *error)
{
    g_autoptr(mb_staging) staging = mb_file_set_stage(folder, MB_SHEET_INDEX, error);
    g_autoptr(mb_painter) painter = mb_painter_create();
    g_autoptr(GKeyFile) index = g_key_file_new(), earlier = g_key_file_new();
    if (!staging || !write_overview(painter, art, options->theme, staging->folder, error) ||
        !write_modules(painter, art, options, staging->folder, index, error) ||
        !price_modules(art, options, index, error))
        return false;
    g_key_file_load_from_file(earlier, staging->target, G_KEY_FILE_NONE, NULL);
    g_key_file_set_comment(index, NULL, NULL, " " MB_MARK_START, NULL);
    g_autofree char *text = g_key_file_to_data(index, NULL, NULL);
    if (!mb_write_file(staging->folder, MB_SHEET_INDEX, text, strlen(text), error) ||
        !mb_file_set_commit(staging, folder, MB_SHEET_INDEX, options->force ? NULL : MB_MARK_START,
                            error))
        return false;
    remove_outdated(folder, earlier, index);
    return true;
}
