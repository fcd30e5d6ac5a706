// report.json: how a bake went.
#pragma once

#include <cJSON.h>

#include "machines/sorter/sorter.h"

// Adds the report's keys to an object.
void mb_report_fill(cJSON *object, const mb_sorter_result *result);
bool mb_report_write(const mb_sorter_result *result, const char *folder, mb_error *error);
