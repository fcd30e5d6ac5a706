// report.json: how a bake went.
#pragma once

#include <cJSON.h>

#include "machines/machine.h"

// How many marbles got there, such as "5 of 6 marbles right". Free it.
char *mb_report_tally(const mb_bake_result *result);
// Adds the report's keys to an object.
void mb_report_fill(cJSON *object, const mb_bake_result *result);
bool mb_report_write(const mb_bake_result *result, const char *folder, mb_error *error);
// All but the picture. False if the text is NULL or no report, or tells of a stall.
bool mb_report_parse(const char *text, mb_bake_result *result);
