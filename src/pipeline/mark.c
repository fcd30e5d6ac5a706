#include "pipeline/mark.h"

#include <dlfcn.h>
#include <link.h>
#include <string.h>
#include <sys/stat.h>

#include "pipeline/files.h"

enum {
    HEAD_BYTES = 16 << 20, // an MP4's index comes before its comment
    TAIL_BYTES = 256,
};

void mb_checksum_add(GChecksum *checksum, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_checksum_update(checksum, (const guchar *)text, (gssize)strlen(text) + 1);
}

mb_mark mb_mark_of(GChecksum *checksum)
{
    mb_mark mark;
    g_snprintf(mark.text, sizeof mark.text, MB_MARK_START " %s", g_checksum_get_string(checksum));
    return mark;
}

mb_mark mb_mark_with(mb_mark mark, const char *text)
{
    g_autoptr(GChecksum) checksum = g_checksum_new(G_CHECKSUM_SHA256);
    mb_checksum_add(checksum, "%s %s", mark.text, text);
    return mb_mark_of(checksum);
}

static bool search(const char *path, const char *text, size_t span, bool at_end)
{
    g_autoptr(GBytes) bytes = mb_file_bytes(path);
    size_t size = 0;
    const char *data = bytes ? g_bytes_get_data(bytes, &size) : NULL;
    span = MIN(span, size);
    return data && memmem(data + (at_end ? size - span : 0), span, text, strlen(text));
}

bool mb_file_head_has(const char *path, const char *text)
{
    return search(path, text, HEAD_BYTES, false);
}

bool mb_file_tail_has(const char *path, const char *text)
{
    return search(path, text, TAIL_BYTES, true);
}

bool mb_png_has_mark(const char *path, mb_mark mark)
{
    return mb_file_head_has(path, mark.text) && mb_file_tail_has(path, "IEND");
}

// The shared library, if that is what holds this code.
static const char *program_path(void)
{
    Dl_info symbol;
    struct link_map *object = NULL;
    dladdr1((void *)program_path, &symbol, (void **)&object, RTLD_DL_LINKMAP);
    return object && *object->l_name ? object->l_name : "/proc/self/exe";
}

bool mb_may_keep(mb_run run, const char *path)
{
    struct stat file, program;
    return !run.redo && stat(path, &file) == 0 && stat(program_path(), &program) == 0 &&
           file.st_mtime >= program.st_mtime;
}

bool mb_check_replaceable(const char *path, const char *sign, mb_error *error)
{
    struct stat status;
    return stat(path, &status) != 0 || !S_ISREG(status.st_mode) || status.st_size == 0 ||
           mb_file_head_has(path, sign) ||
           mb_fail(error, MB_BAD_INPUT,
                   "%s exists and marbles did not make it; use another name, or --force", path);
}
