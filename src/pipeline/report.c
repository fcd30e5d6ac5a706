#include "pipeline/report.h"

#include <glib.h>
#include <inttypes.h>
#include <string.h>

#include "pipeline/files.h"

// Widened as it is, a float of 0.05 would print as 0.05000000074505806.
static double as_decimal(float value)
{
    char text[G_ASCII_DTOSTR_BUF_SIZE];
    return g_ascii_strtod(g_ascii_formatd(text, sizeof text, "%.7g", value), NULL);
}

char *mb_report_tally(const mb_bake_result *result)
{
    return result->painted
               ? g_strdup_printf("%d of %d marbles in the bin", result->landed, result->marbles)
               : g_strdup_printf("%d of %d marbles right", result->correct, result->marbles);
}

void mb_report_fill(cJSON *object, const mb_bake_result *result)
{
    g_autofree char *hash = g_strdup_printf("%016" PRIx64, result->state_hash);
    cJSON_AddNumberToObject(object, "marbles", result->marbles);
    cJSON_AddBoolToObject(object, "painted", result->painted);
    if (result->painted) {
        cJSON_AddNumberToObject(object, "landed", result->landed);
    } else {
        cJSON_AddNumberToObject(object, "correct", result->correct);
        cJSON_AddNumberToObject(object, "rejects", result->rejects);
    }
    cJSON_AddNumberToObject(object, "duration_s", result->duration);
    cJSON_AddNumberToObject(object, "marble_radius", as_decimal(result->marble_radius));
    cJSON_AddNumberToObject(object, "max_overlap", as_decimal(result->max_overlap));
    cJSON_AddStringToObject(object, "state_hash", hash);
    if (result->stall)
        cJSON_AddStringToObject(object, "stall", result->stall);
}

bool mb_report_write(const mb_bake_result *result, const char *folder, mb_error *error)
{
    cJSON *report = cJSON_CreateObject();
    mb_report_fill(report, result);
    g_autofree char *json = cJSON_Print(report);
    cJSON_Delete(report);
    if (!json)
        return mb_out_of_memory(error);
    g_autofree char *text = g_strconcat(json, "\n", NULL);
    return mb_write_file(folder, MB_REPORT_FILE, text, strlen(text), error);
}

static double number(const cJSON *report, const char *key)
{
    double value = cJSON_GetNumberValue(cJSON_GetObjectItem(report, key));
    return value >= 0 && value <= INT_MAX ? value : 0;
}

bool mb_report_parse(const char *text, mb_bake_result *result)
{
    cJSON *report = cJSON_Parse(text);
    const char *hash = cJSON_GetStringValue(cJSON_GetObjectItem(report, "state_hash"));
    *result = (mb_bake_result){
        .painted = cJSON_IsTrue(cJSON_GetObjectItem(report, "painted")),
        .marbles = (int)number(report, "marbles"),
        .correct = (int)number(report, "correct"),
        .rejects = (int)number(report, "rejects"),
        .landed = (int)number(report, "landed"),
        .duration = number(report, "duration_s"),
        .marble_radius = (float)number(report, "marble_radius"),
        .max_overlap = (float)number(report, "max_overlap"),
        .state_hash = hash ? g_ascii_strtoull(hash, NULL, 16) : 0,
    };
    bool read = hash && !cJSON_HasObjectItem(report, "stall");
    cJSON_Delete(report);
    return read;
}
