// The soundtrack step.
#pragma once

#include "pipeline/production.h"
#include "pipeline/run.h"

bool mb_soundtrack_write(const mb_production *production, const char *path, mb_run run,
                         mb_error *error);
// Where the episode in a folder keeps its soundtrack. Free it.
char *mb_soundtrack_path(const char *folder);
// Writes it there, unless it is up to date.
bool mb_soundtrack(const char *folder, mb_run run, bool *up_to_date, mb_error *error);
