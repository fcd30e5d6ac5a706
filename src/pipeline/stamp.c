#include "pipeline/stamp.h"

#include <cJSON.h>

#include "video/note.h"

bool mb_stamp_write(const mb_stamp *stamp, const char *path, mb_error *error)
{
    cJSON *json = cJSON_CreateObject();
    cJSON_AddStringToObject(json, "order", stamp->order.text);
    cJSON_AddStringToObject(json, "report", stamp->report);
    cJSON *parts = cJSON_AddArrayToObject(json, "parts");
    for (guint i = 0; i < stamp->parts->len; i++) {
        const mb_film_part *part = &g_array_index(stamp->parts, mb_film_part, i);
        cJSON *item = cJSON_CreateObject();
        cJSON_AddNumberToObject(item, "first", part->frames.first);
        cJSON_AddNumberToObject(item, "frames", part->frames.count);
        cJSON_AddStringToObject(item, "mark", part->mark.text);
        cJSON_AddItemToArray(parts, item);
    }
    g_autofree char *text = cJSON_PrintUnformatted(json);
    cJSON_Delete(json);
    return text ? mb_mp4_add_note(path, text, error) : mb_out_of_memory(error);
}

static bool read_mark(const cJSON *object, const char *key, mb_mark *mark)
{
    const char *text = cJSON_GetStringValue(cJSON_GetObjectItem(object, key));
    return text && g_strlcpy(mark->text, text, sizeof mark->text) < sizeof mark->text;
}

static bool read_frames(const cJSON *object, const char *key, int least, int *frames)
{
    double value = cJSON_GetNumberValue(cJSON_GetObjectItem(object, key));
    bool possible = value >= least && value <= INT_MAX / 2;
    *frames = possible ? (int)value : 0;
    return possible;
}

static bool read_parts(const cJSON *list, GArray *parts)
{
    int end = 0;
    for (const cJSON *item = list ? list->child : NULL; item; item = item->next) {
        mb_film_part part = {0};
        if (!read_frames(item, "first", end, &part.frames.first) ||
            !read_frames(item, "frames", 1, &part.frames.count) ||
            !read_mark(item, "mark", &part.mark))
            return false;
        end = part.frames.first + part.frames.count;
        g_array_append_val(parts, part);
    }
    return parts->len > 0;
}

bool mb_stamp_read(const char *path, mb_stamp *stamp)
{
    g_autofree char *text = mb_mp4_read_note(path);
    cJSON *json = cJSON_Parse(text);
    *stamp = (mb_stamp){
        .report = g_strdup(cJSON_GetStringValue(cJSON_GetObjectItem(json, "report"))),
        .parts = g_array_new(FALSE, FALSE, sizeof(mb_film_part)),
    };
    bool read = stamp->report && read_mark(json, "order", &stamp->order) &&
                read_parts(cJSON_GetObjectItem(json, "parts"), stamp->parts);
    cJSON_Delete(json);
    return read;
}

void mb_stamp_destroy(mb_stamp *stamp)
{
    g_clear_pointer(&stamp->report, g_free);
    g_clear_pointer(&stamp->parts, g_array_unref);
}
