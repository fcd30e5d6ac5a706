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
    return mb_write_file(folder, "report.json", text, strlen(text), error);
}
