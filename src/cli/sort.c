#include "pipeline/sort.h"
#include "cli/steps.h"

static bool run(cli_call *call, mb_error *error)
{
    mb_film_options options = {0};
    if (!cli_read_film_options(call, &options, error))
        return false;
    cli_settings.values[MB_KEY_PICTURE] = g_strdup(call->argument);
    mb_bake_result result;
    mb_film_result film;
    bool sorted = mb_sort(&cli_settings, &options, cli_run(call), &result, &film, error);
    cli_tell_bake(call, &result);
    if (sorted)
        cli_tell_film(call, &options, &film);
    mb_bake_result_destroy(&result);
    return sorted;
}

const cli_command cli_sort = {
    .name = "sort",
    .argument = "PICTURE",
    .summary = "Make the finished film of a picture: new, bake and render in one go.\n"
               "PICTURE is a picture file, or procedural:sunset.",
    .example = "marbles sort photo.jpg -o photo.mp4",
    .options = {cli_film_options, cli_picture_form_options, cli_machine_options,
                cli_film_key_options, cli_device_options, cli_redo_options},
    .run = run,
};
