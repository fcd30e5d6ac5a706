// What every file of a recording shares: a magic, a version, then one zstd frame with a checksum.
#pragma once

#include <limits.h>

#include "base/error.h"
#include "recording/bytes.h"

typedef enum {
    MB_COLORS_FILE,
    MB_SCENE_FILE,
    MB_TRAJECTORY_FILE,
    MB_KINEMATICS_FILE,
    MB_HITS_FILE,
} mb_container_kind;

typedef struct {
    char path[PATH_MAX];
    uint8_t *content;
    mb_reader reader; // over the content
} mb_container;

// Frees the content, whether or not it succeeds.
bool mb_container_save(const char *folder, mb_container_kind kind, mb_writer *content,
                       mb_error *error);

bool mb_container_load(mb_container *container, const char *folder, mb_container_kind kind,
                       mb_error *error);
// Blames the file unless its reader has read all of it, and read it well.
bool mb_container_check(const mb_container *container, mb_error *error);
void mb_container_destroy(mb_container *container);
