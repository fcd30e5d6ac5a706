// The look of a library: the bake's sections, and the faces that are built from them once.
#pragma once

#include "derby/art/faces.h"

typedef struct {
    const mb_library *library;
    mb_section *sections;             // one for each segment
    mb_faces modules[MB_MAX_MODULES]; // a module is also the band by which faces are looked up
} mb_art;

// As a bake spells them, by side + 1.
extern const char *const mb_side_names[3];
// src/derby/art/baked.txt, for the built-in modules.
extern const char mb_builtin_bake[];

// `bake` is the text of a bake (docs/art.md), and `file` its name in messages. A bake of other
// modules or another kernel version is refused. The library must outlive the art.
mb_art *mb_art_create(const mb_library *library, const char *bake, const char *file,
                      mb_error *error);
void mb_art_destroy(mb_art *art);
