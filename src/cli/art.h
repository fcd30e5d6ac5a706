// What the art commands share.
#pragma once

#include "cli/derby.h"
#include "derby/art/art.h"
#include "derby/art/bake/survey.h"

extern const cli_command cli_art_measure, cli_art_sheet, cli_art_probe, cli_art_diff;
// --bake
extern const GOptionEntry cli_bake_file_options[];

// Reads --seeds A-B, and leaves both as they are when the text is NULL.
bool cli_read_seeds(const char *text, mb_races *races, mb_error *error);

typedef bool cli_art_job(cli_call *call, const mb_art *art, mb_error *error);
// Loads the art that --modules and --bake name, and does the job with it.
bool cli_with_art(cli_call *call, cli_art_job *job, mb_error *error);

// Adds the segment to a JSON array, and starts a line of text with it. Returns its JSON object.
cJSON *cli_tell_segment(cli_call *call, cJSON *array, const mb_library *library, int index);
