// Streams of text through zstd, in memory that does not grow with the file.
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdio.h>
#include <zstd.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(FILE, fclose)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ZSTD_CCtx, ZSTD_freeCCtx)

// False, with errno set, if the file cannot be written.
bool mb_zstd_write(ZSTD_CCtx *context, FILE *file, const GString *text, bool last);

// Opens a compressed file to read as if it were plain. Damage, or an early end, sets ferror.
FILE *mb_zstd_open(const char *path);
