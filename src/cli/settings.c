#include <stdio.h>
#include <string.h>

#include "cli/steps.h"

mb_settings cli_settings;

GOptionEntry cli_picture_options[2], cli_machine_options[MB_FIRST_FILM_KEY],
    cli_film_key_options[MB_KEY_COUNT - MB_FIRST_FILM_KEY + 1];

static gboolean redo;

const GOptionEntry cli_redo_options[] = {
    {"redo", 0, 0, G_OPTION_ARG_NONE, &redo, "Do again what is already up to date", NULL},
    {0},
};

static gboolean turn_on(const char *option, const char *value, void *data, GError **error)
{
    (void)value, (void)data, (void)error;
    for (mb_key key = 0; key < MB_KEY_COUNT; key++)
        if (g_str_equal(option + strlen("--"), mb_keys[key].name))
            mb_settings_set(&cli_settings, key, g_strdup("on"));
    return TRUE;
}

static void fill(GOptionEntry *options, mb_key first, mb_key end)
{
    for (mb_key key = first; key < end; key++) {
        const mb_key_info *info = &mb_keys[key];
        *options++ =
            info->value ? (GOptionEntry)CLI_OPTION(info->name, 0, &cli_settings.values[key],
                                                   info->value, info->help)
                        : (GOptionEntry){
                              info->name, 0,   G_OPTION_FLAG_NO_ARG, G_OPTION_ARG_CALLBACK, turn_on,
                              info->help, NULL};
    }
}

// Before main, so that commands can list these like any other options.
__attribute__((constructor)) static void list_options(void)
{
    fill(cli_picture_options, MB_KEY_PICTURE, MB_KEY_MACHINE);
    fill(cli_machine_options, MB_KEY_MACHINE, MB_FIRST_FILM_KEY);
    fill(cli_film_key_options, MB_FIRST_FILM_KEY, MB_KEY_COUNT);
}

static void print_note(const char *text)
{
    (void)fprintf(stderr, "marbles: %s\n", text);
}

mb_run cli_run(const cli_call *call)
{
    mb_run run = call->run;
    run.redo = redo;
    run.note = print_note;
    return run;
}
