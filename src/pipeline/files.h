// The names of an episode's files, and small file operations with our errors.
#pragma once

#include <glib.h>

#include "base/error.h"

#define MB_OUT_FOLDER "out"
#define MB_STALLED_FOLDER "stalled"
#define MB_INPUTS_FILE "inputs.sha256"
#define MB_REPORT_FILE "report.json"
#define MB_SOUNDTRACK_FILE "soundtrack.wav"
#define MB_PARTS_FOLDER "parts"

// Explains errno. A place that cannot be written is bad input; a full or broken disk is a failure.
void mb_set_write_error(mb_error *error, const char *path);
#define mb_fail_to_write(error, path) (mb_set_write_error(error, path), false)

// Makes the folders above it too.
bool mb_make_folder(const char *path, mb_error *error);
// With all that it holds.
void mb_remove_folder(const char *path);
// Writes the whole file or leaves it as it was.
bool mb_write_file(const char *folder, const char *name, const char *bytes, size_t size,
                   mb_error *error);
// `kind` is what the extension stands for, to name in the message.
bool mb_check_extension(const char *path, const char *extension, const char *kind, mb_error *error);
// Mapped into memory. NULL unless it is a plain file that can be read.
GBytes *mb_file_bytes(const char *path);
// NULL if it cannot be read. Free it.
char *mb_read_file(const char *folder, const char *name);

// Any number of runs can hold a folder, or one `alone`. `lock` is -1 if this fails.
bool mb_lock_folder(const char *folder, bool alone, int *lock, mb_error *error);
void mb_unlock_folder(int lock);
