#include "derby/books/zstd_lines.h"

#include <errno.h>

enum {
    CHUNK = 1 << 16,
};

bool mb_zstd_write(ZSTD_CCtx *context, FILE *file, const GString *text, bool last)
{
    ZSTD_inBuffer in = {text->str, text->len, 0};
    for (;;) {
        char bytes[CHUNK];
        ZSTD_outBuffer out = {bytes, sizeof bytes, 0};
        size_t left = ZSTD_compressStream2(context, &out, &in, last ? ZSTD_e_end : ZSTD_e_continue);
        if (ZSTD_isError(left)) {
            errno = ENOMEM;
            return false;
        }
        if (fwrite(bytes, 1, out.pos, file) != out.pos)
            return false;
        if (last ? left == 0 : in.pos == in.size)
            return true;
    }
}

typedef struct {
    FILE *file;
    ZSTD_DCtx *context;
    ZSTD_inBuffer in;
    bool in_frame;
    char bytes[CHUNK];
} source;

static ssize_t read_source(void *cookie, char *text, size_t size)
{
    source *s = cookie;
    ZSTD_outBuffer out = {.size = size};
    out.dst = text;
    while (out.pos == 0) {
        if (s->in.pos == s->in.size)
            s->in = (ZSTD_inBuffer){s->bytes, fread(s->bytes, 1, sizeof s->bytes, s->file), 0};
        if (s->in.size == 0 && !s->in_frame)
            return ferror(s->file) ? -1 : 0;
        size_t wanted = ZSTD_decompressStream(s->context, &out, &s->in);
        if (ZSTD_isError(wanted) || (s->in.size == 0 && out.pos == 0))
            return -1;
        s->in_frame = wanted > 0;
    }
    return (ssize_t)out.pos;
}

static int close_source(void *cookie)
{
    source *s = cookie;
    int status = fclose(s->file);
    ZSTD_freeDCtx(s->context);
    g_free(s);
    return status;
}

FILE *mb_zstd_open(const char *path)
{
    FILE *file = fopen(path, "rb");
    if (!file)
        return NULL;
    source *s = g_new0(source, 1);
    s->file = file;
    s->context = ZSTD_createDCtx();
    cookie_io_functions_t functions = {.read = read_source, .close = close_source};
    FILE *stream = s->context ? fopencookie(s, "r", functions) : NULL;
    if (!stream)
        close_source(s);
    return stream;
}
