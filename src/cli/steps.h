// The options and messages of single steps, which `sort` shares.
#pragma once

#include "cli/command.h"
#include "pipeline/bake.h"
#include "pipeline/design.h"
#include "pipeline/film.h"

// settings.c. An option for each key of episode.ini, which fills cli_settings.
extern mb_settings cli_settings;
extern GOptionEntry cli_picture_options[], cli_machine_options[], cli_film_key_options[];
extern const GOptionEntry cli_redo_options[];
// The call's run, with --redo, and with notes going to standard error.
mb_run cli_run(const cli_call *call);

// plan.c
void cli_tell_design(cli_call *call, const mb_episode *episode, const mb_design *design);

// bake.c. Says nothing if the machine did not run.
void cli_tell_bake(cli_call *call, const mb_bake_result *result);

// render.c
extern const GOptionEntry cli_film_options[], cli_picture_form_options[], cli_device_options[];
// Chooses the device for the look's size.
bool cli_read_device(mb_render_options *look, mb_error *error);
void cli_tell_device(cli_call *call, cJSON *object, mb_device chosen);
bool cli_read_film_options(const cli_call *call, mb_film_options *options, mb_error *error);
void cli_tell_film(cli_call *call, const mb_film_options *options, const mb_film_result *result);

// A painted picture is never passed off as a sorted one.
static inline void cli_tell_painted(cli_call *call, bool painted)
{
    if (!cJSON_HasObjectItem(call->json, "painted"))
        cJSON_AddBoolToObject(call->json, "painted", painted);
    if (painted)
        g_string_append(
            call->text,
            "the picture is painted, not sorted: each marble takes the colour of where it lands\n");
}

// Says that a file or folder was written, or did not need to be.
static inline void cli_tell_step(cli_call *call, const char *path, const char *detail,
                                 bool up_to_date)
{
    g_autofree char *valid = g_utf8_make_valid(path, -1);
    cJSON_AddStringToObject(call->json, "output", valid);
    if (up_to_date)
        cJSON_AddTrueToObject(call->json, "up_to_date");
    g_string_append_printf(call->text, up_to_date ? "%s is up to date%s\n" : "wrote %s%s\n", path,
                           detail);
}

static inline void cli_tell_output(cli_call *call, const char *path, const char *detail)
{
    cli_tell_step(call, path, detail, false);
}
