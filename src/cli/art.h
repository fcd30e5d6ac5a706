// What the art commands share.
#pragma once

#include "cli/command.h"
#include "derby/art/art.h"

extern const cli_command cli_art_sheet, cli_art_probe, cli_art_diff;
// --modules and --bake.
extern const GOptionEntry cli_art_options[];

typedef bool cli_art_job(cli_call *call, const mb_art *art, mb_error *error);
// Loads the art that those options name, and does the job with it.
bool cli_with_art(cli_call *call, cli_art_job *job, mb_error *error);

// Adds the segment to a JSON array, and starts a line of text with it. Returns its JSON object.
cJSON *cli_tell_segment(cli_call *call, cJSON *array, const mb_library *library, int index);
