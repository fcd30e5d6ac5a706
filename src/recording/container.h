// What every file of a recording shares: a magic, a version, then one zstd frame with a checksum.
#pragma once

#include <limits.h>

#include "base/error.h"
#include "recording/bytes.h"

// In the order in which they are saved and loaded.
typedef enum {
    MB_SCENE_FILE,
    MB_COLORS_FILE,
    MB_TRAJECTORY_FILE,
    MB_KINEMATICS_FILE,
    MB_HITS_FILE,
} mb_container_kind;

// Each file ends with the checksum of the one before, so files of two bakes cannot pass for one.
typedef struct {
    const char *folder;
    uint32_t checksum; // of the last file that was saved or loaded
} mb_chain;

typedef struct {
    char path[PATH_MAX];
    uint8_t *content;
    mb_reader reader; // over the content
} mb_container;

// Frees the content, whether or not it succeeds.
bool mb_container_save(mb_chain *chain, mb_container_kind kind, mb_writer *content,
                       mb_error *error);

bool mb_container_load(mb_container *container, mb_chain *chain, mb_container_kind kind,
                       mb_error *error);
// Blames the file unless its reader has read all of it, and read it well.
bool mb_container_check(const mb_container *container, mb_error *error);
void mb_container_destroy(mb_container *container);
