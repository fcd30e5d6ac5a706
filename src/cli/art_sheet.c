// The tools for looking at the art.
#include <inttypes.h>

#include "cli/art.h"
#include "cli/steps.h"
#include "cli/values.h"
#include "derby/sheet/diff.h"
#include "derby/sheet/probe.h"

static char *output, *theme, *zoom, *seeds;

#define ZOOM_OPTION \
    CLI_OPTION("zoom", 0, &zoom, "N", "Size of the images, 1 to 8; judge joints at 4")

static const GOptionEntry sheet_options[] = {
    CLI_OPTION("output", 'o', &output, "DIR", "The folder for the images"),
    CLI_OPTION("theme", 0, &theme, "day|starlight", "The colours (default: day)"),
    ZOOM_OPTION,
    CLI_OPTION("seed-count", 0, &seeds, "N", "Unseen seeds to measure overlap on (default: 500)"),
    {0},
};

static bool read_options(const cli_call *call, mb_sheet_options *options, mb_error *error)
{
    int choice = MB_THEME_DAY;
    *options = (mb_sheet_options){.zoom = 1, .force = cli_force, .run = call->run};
    bool read = cli_read_choice("--theme", theme, mb_theme_names, &choice, error) &&
                cli_read_count("--zoom", zoom, MB_MAX_SHEET_ZOOM, &options->zoom, error) &&
                cli_read_count("--seed-count", seeds, 1000000, &options->seeds, error);
    options->theme = choice;
    return read;
}

static bool sheet(cli_call *call, const mb_art *art, mb_error *error)
{
    mb_sheet_options options;
    if (!output)
        return mb_fail(error, MB_BAD_INPUT, "name the output with -o DIR");
    if (!read_options(call, &options, error) || !mb_sheet_write(art, &options, output, error))
        return false;
    cli_tell_output(call, output, "");
    return true;
}

static bool read_pixel(const cli_call *call, const mb_view *view, mb_xy *pixel, mb_error *error)
{
    g_autofree char *typed = g_strjoinv(" ", call->more);
    g_auto(GStrv) parts = g_regex_split_simple("[, ]+", typed, 0, 0);
    int width = (int)view->screen.width, height = (int)view->screen.height;
    guint64 x, y;
    if (g_strv_length(parts) != 2 ||
        !g_ascii_string_to_unsigned(parts[0], 10, 0, width - 1, &x, NULL) ||
        !g_ascii_string_to_unsigned(parts[1], 10, 0, height - 1, &y, NULL))
        return mb_fail(error, MB_BAD_INPUT,
                       "give a pixel as X,Y after the module; its image is %dx%d at this --zoom",
                       width, height);
    *pixel = MB_XY(x, y) + 0.5f;
    return true;
}

static bool probe(cli_call *call, const mb_art *art, mb_error *error)
{
    mb_sheet_options options;
    int module = mb_sheet_find(art->library, call->argument, error);
    if (module < 0 || !read_options(call, &options, error))
        return false;
    mb_view view = mb_sheet_view(&art->library->modules.items[module], options.theme, options.zoom);
    mb_xy pixel;
    if (!read_pixel(call, &view, &pixel, error))
        return false;
    mb_xy point = mb_view_point(&view, pixel);
    g_autoptr(GArray) found = mb_art_probe(art, module, point, 2 / view.scale);
    g_string_append_printf(call->text, "point %.3f,%.3f\n%s", point.x, point.y,
                           found->len ? "" : "nothing of the module is there\n");
    cJSON_AddNumberToObject(call->json, "x", point.x);
    cJSON_AddNumberToObject(call->json, "y", point.y);
    cJSON *faces = cJSON_AddArrayToObject(call->json, "faces");
    for (guint i = 0; i < found->len; i++) {
        mb_probed face = g_array_index(found, mb_probed, i);
        mb_section section = art->sections[face.segment];
        g_string_append_printf(call->text, "%-11s", face.layer);
        cJSON *object = cli_tell_segment(call, faces, art->library, face.segment);
        g_string_append_printf(call->text, "  %s %.2f,%.2f\n", mb_side_names[section.side + 1],
                               section.depths[0], section.depths[1]);
        cJSON_AddStringToObject(object, "layer", face.layer);
        cJSON_AddStringToObject(object, "side", mb_side_names[section.side + 1]);
    }
    return true;
}

static void tell_change(cli_call *call, cJSON *list, const mb_module_change *change)
{
    cJSON *object = cJSON_CreateObject();
    cJSON_AddItemToArray(list, object);
    cJSON_AddStringToObject(object, "module", change->name);
    cJSON_AddNumberToObject(object, "pixels", change->pixels);
    cJSON_AddNumberToObject(object, "over_005", change->over_005);
    cJSON_AddNumberToObject(object, "over_014", change->over_014);
    g_string_append_printf(call->text,
                           "%-20s%9" PRId64 " pixels  %+7" PRId64 " frames over 0.05  %+7" PRId64
                           " over 0.14\n",
                           change->name, change->pixels, change->over_005, change->over_014);
}

static bool diff(cli_call *call, const mb_art *art, mb_error *error)
{
    mb_sheet_options options;
    mb_art_changes changes;
    if (call->more[0] && call->more[1])
        return mb_fail(error, MB_BAD_INPUT, "art diff compares two versions, but '%s' is a third",
                       call->more[1]);
    if (!read_options(call, &options, error) ||
        !mb_art_diff(art, (const char *[]){call->argument, call->more[0]}, &options, output,
                     &changes, error))
        return false;
    cJSON *list = cJSON_AddArrayToObject(call->json, "changed");
    for (const mb_module_change *change = changes.modules; change < changes.modules + changes.count;
         change++)
        if (change->pixels || change->over_005 || change->over_014)
            tell_change(call, list, change);
    g_string_append_printf(call->text, "%d of %d modules changed\n", cJSON_GetArraySize(list),
                           changes.count);
    return true;
}

static bool run_sheet(cli_call *call, mb_error *error)
{
    return cli_with_art(call, sheet, error);
}

static bool run_probe(cli_call *call, mb_error *error)
{
    return cli_with_art(call, probe, error);
}

static bool run_diff(cli_call *call, mb_error *error)
{
    return cli_with_art(call, diff, error);
}

const cli_command cli_art_sheet = {
    .name = "art sheet",
    .summary = "Draw an overview of the modules, and a numbered, named image of each.",
    .example = "marbles art sheet -o sheet --zoom 4 --theme starlight",
    .options = {sheet_options, cli_force_options, cli_modules_options, cli_bake_file_options},
    .run = run_sheet,
};

const cli_command cli_art_probe = {
    .name = "art probe",
    .argument = "MODULE X,Y",
    .takes_more = true,
    .summary = "List the segments and faces under a pixel of a module's image, front first.",
    .example = "marbles art probe 02-bowl.png 640,900 --zoom 4",
    .options = {(const GOptionEntry[]){ZOOM_OPTION, {0}}, cli_modules_options,
                cli_bake_file_options},
    .run = run_probe,
};

const cli_command cli_art_diff = {
    .name = "art diff",
    .argument = "OLD [NEW]",
    .takes_more = true,
    .summary = "Compare two versions of the art in every module, and price the change in overlap.\n"
               "A version is a sheet's folder or a bake. NEW is the present art if left out.",
    .example = "marbles art diff old-sheet -o changes",
    .options = {sheet_options, cli_force_options, cli_modules_options, cli_bake_file_options},
    .run = run_diff,
};
