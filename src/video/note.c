#include "video/note.h"

#include <errno.h>
#include <glib.h>
#include <stdio.h>
#include <string.h>

// The box is its size, its type, the text, and its size again, by which it is found from the end.
#define TYPE "free"
enum {
    FIELD = 4, // bytes
    HEAD = 2 * FIELD,
    WRAPPING = HEAD + FIELD,
    MAX_BOX = 16 << 20,
};

bool mb_mp4_add_note(const char *path, const char *text, mb_error *error)
{
    guint32 size = GUINT32_TO_BE(WRAPPING + strlen(text));
    FILE *file = fopen(path, "abe");
    bool written = file && fwrite(&size, FIELD, 1, file) && fprintf(file, TYPE "%s", text) > 0 &&
                   fwrite(&size, FIELD, 1, file);
    if (file && fclose(file) != 0)
        written = false;
    return written || mb_fail(error, MB_FAILED, "cannot write %s: %s", path, g_strerror(errno));
}

char *mb_mp4_read_note(const char *path)
{
    g_autoptr(GMappedFile) file = g_mapped_file_new(path, FALSE, NULL);
    size_t length = file ? g_mapped_file_get_length(file) : 0;
    if (length < WRAPPING)
        return NULL;
    const char *end = g_mapped_file_get_contents(file) + length;
    guint32 size = 0;
    memcpy(&size, end - FIELD, FIELD);
    size = GUINT32_FROM_BE(size);
    if (size < WRAPPING || size > MIN(length, MAX_BOX))
        return NULL;
    const char *box = end - size;
    bool ours = memcmp(box, end - FIELD, FIELD) == 0 && memcmp(box + FIELD, TYPE, FIELD) == 0;
    return ours ? g_strndup(box + HEAD, size - WRAPPING) : NULL;
}
