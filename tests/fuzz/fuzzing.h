// What every fuzzer shares. Besides crashes, a fuzzer looks for input that breaks a `require`.
#pragma once

#include <fcntl.h>
#include <glib.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/error.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

// Not by g_error, whose SIGTRAP would end libFuzzer before it saves the input.
static inline _Noreturn void found(const char *what, const mb_error *error)
{
    (void)fprintf(stderr, "ERROR: %s: status %d, \"%s\"\n", what, error->status, error->message);
    abort();
}

#define require(condition) g_assert_true(condition)
#define require_ok(call, error)     \
    do {                            \
        if (!(call))                \
            found(#call, &(error)); \
    } while (0)

// A refusal blames the input, and says `words`.
static inline void require_refusal(const mb_error *error, const char *words)
{
    if (error->status != MB_BAD_INPUT || !*error->message || !strstr(error->message, words))
        found("a wrong refusal", error);
}

static unsigned long accepted_inputs;

// Seeds that have gone stale would leave a fuzzer at its parser's door, so the tests read this.
__attribute__((destructor)) static void tell_accepted(void)
{
    printf("accepted: %lu\n", accepted_inputs);
}

static inline void remove_fuzz_folder(void);

// A temporary folder that lasts as long as the process.
static inline const char *fuzz_folder(void)
{
    static char *folder;
    if (!folder) {
        folder = g_dir_make_tmp("marbles-fuzz-XXXXXX", NULL);
        require(folder && atexit(remove_fuzz_folder) == 0);
    }
    return folder;
}

static inline void remove_fuzz_folder(void)
{
    g_autoptr(GDir) files = g_dir_open(fuzz_folder(), 0, NULL);
    for (const char *name; (name = g_dir_read_name(files));) {
        g_autofree char *path = g_build_filename(fuzz_folder(), name, NULL);
        (void)remove(path);
    }
    (void)remove(fuzz_folder());
}

// Returns its path, which lasts until the next call.
static inline const char *write_fuzz_file(const char *name, const void *bytes, size_t size)
{
    static char path[4096];
    g_snprintf(path, sizeof path, "%s/%s", fuzz_folder(), name);
    // Cutting a file to nothing first would make ext4 flush it when it is closed.
    int file = open(path, O_WRONLY | O_CREAT | O_CLOEXEC, 0600);
    require(write(file, bytes, size) == (ssize_t)size && ftruncate(file, (off_t)size) == 0);
    close(file);
    return path;
}

// Up to its first zero byte.
static inline char *text_of(const uint8_t *data, size_t size)
{
    return g_strndup((const char *)data, size);
}

// The same text as Notepad saves it: UTF-16 with a mark and CRLF. NULL unless it is plain UTF-8
// with LF.
static inline char *as_notepad_saves(const uint8_t *data, size_t size, gsize *saved_size)
{
    g_autofree char *text = text_of(data, size);
    if (!g_utf8_validate_len(text, size, NULL) || strchr(text, '\r') ||
        strstr(text, "\xef\xbb\xbf"))
        return NULL;
    g_autoptr(GString) saved = g_string_new(text);
    g_string_replace(saved, "\n", "\r\n", 0);
    g_string_prepend(saved, "\xef\xbb\xbf");
    glong units;
    gunichar2 *wide = g_utf8_to_utf16(saved->str, -1, NULL, &units, NULL);
    *saved_size = 2 * (gsize)units;
    return (char *)wide;
}
