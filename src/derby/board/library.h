// The modules that towers are stacked from, read from text (docs/modules.md).
// Lengths are board units. x runs from the left rail to the right one, and y runs down.
#pragma once

#include <stdint.h>

#include "base/array.h"
#include "base/error.h"

#define MB_BOARD_WIDTH 12.0f
#define MB_DISC_RADIUS 0.28f
// No segment comes closer than this to its module's top or bottom.
#define MB_MODULE_MARGIN 1.0f

enum {
    MB_MAX_MODULES = 64,
    MB_MAX_MODULE_HEIGHT = 40,
    MB_MAX_MODULE_SEGMENTS = 500,
    MB_MAX_MODULE_BYTES = 1 << 16,
};

typedef struct {
    float x, y;
} mb_point;

// Its positive side is where (b - a) x (p - a) > 0: below, if it runs to the right.
typedef struct {
    mb_point a, b;
    int module, prop; // indices in the library
} mb_segment;

// The square of the distance from a point to a segment.
static inline float mb_segment_distance2(const mb_segment *segment, mb_point point)
{
    float dx = segment->b.x - segment->a.x, dy = segment->b.y - segment->a.y;
    float x = point.x - segment->a.x, y = point.y - segment->a.y;
    float along = (x * dx + y * dy) / (dx * dx + dy * dy);
    along = along > 0 ? along : 0;
    along = along < 1 ? along : 1;
    x -= along * dx;
    y -= along * dy;
    return x * x + y * y;
}

// One unbroken line: each of its segments starts exactly where the one before ends.
typedef struct {
    int first_segment, segment_count;
    bool closed; // the last segment ends where the first starts
    int line;    // in the module's file, from 1
} mb_prop;

typedef enum {
    MB_PLACE_ANY,
    MB_PLACE_TOP,
    MB_PLACE_UPPER,
    MB_PLACE_LOWER,
} mb_tower_place;

typedef struct {
    char name[48];  // the file's name without its folder and ending
    char file[256]; // for messages
    char *text;
    int height;
    mb_tower_place place;
    int first_segment, segment_count;
    int first_prop, prop_count;
    uint64_t hash;  // of the height, place and segments, so a comment does not change it
    int first_cell; // in the library's grid
} mb_module;

typedef struct {
    const char *file;
    const char *text; // ends with a zero byte
} mb_module_text;

typedef struct {
    MB_ARRAY(mb_module) modules; // by name
    MB_ARRAY(mb_prop) props;
    MB_ARRAY(mb_segment) segments; // y is from the top of the segment's module
    uint64_t hash;                 // of every module: the board's version
    // For the kernel; see grid.h.
    MB_ARRAY(uint32_t) cells;
    MB_ARRAY(uint16_t) near;
} mb_library;

// The files of modules/, as they were at build time.
extern const mb_module_text mb_builtin_modules[];
extern const int mb_builtin_module_count;

// Of two texts with the same name, the later one is used. An error gives the file and line.
mb_library *mb_library_create(const mb_module_text *texts, int count, mb_error *error);
mb_library *mb_library_builtin(mb_error *error);
// A new library with one module of another.
mb_library *mb_library_single(const mb_library *library, int module, mb_error *error);
void mb_library_destroy(mb_library *library);
