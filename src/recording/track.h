// A track is up to four whole numbers that change with time, stored as keys. Each key is its
// difference from the one before, and steps and each dimension have their own column of bytes,
// since like compresses best beside like.
#pragma once

#include "recording/bytes.h"

typedef int32_t mb_int4 __attribute__((ext_vector_type(4)));
typedef float mb_float4 __attribute__((ext_vector_type(4)));

#define mb_to_float4(ints) __builtin_convertvector(ints, mb_float4)

enum {
    MB_TRACK_COLUMNS = 5,
    MB_LEAST_TRACK_SIZE = 10, // bytes: two blocks of one number
};

typedef struct {
    mb_int4 value;
    int step;
} mb_key;

typedef struct {
    mb_key last;
    mb_writer columns[MB_TRACK_COLUMNS];
    int dimensions;
} mb_track_writer;

// The first key is at step 0, and each is later than the last.
void mb_track_add(mb_track_writer *track, mb_key key);
// The tracks have the same dimensions.
void mb_put_tracks(mb_writer *writer, const mb_track_writer *tracks, int count);
void mb_track_writer_destroy(mb_track_writer *track);

// A key from which decoding can start.
typedef struct {
    int32_t value[4];
    int step;
    int next[MB_TRACK_COLUMNS]; // where the next key is in each column
} mb_track_mark;

// Keys stay packed, in the bytes that they were read from: unpacked they are five times the size.
typedef struct {
    mb_key last;
    mb_reader columns[MB_TRACK_COLUMNS];
    MB_ARRAY(mb_track_mark) marks;
    int dimensions;
} mb_track;

// The value at some time is from + fraction * change.
typedef struct {
    mb_int4 from, change;
    double fraction;
    int end; // the step of the next key, or 0 after the last
} mb_track_span;

// Fills zeroed tracks. False if memory ran out; keys that make no sense fail the reader.
bool mb_get_tracks(mb_reader *reader, mb_track *tracks, int count, int dimensions, int last_step);
// `step` is at least 0.
mb_track_span mb_track_at(const mb_track *track, double step);

// Reads keys in order.
typedef struct {
    mb_key key;
    mb_reader columns[MB_TRACK_COLUMNS];
} mb_track_cursor;

// At a key that is not after the step.
mb_track_cursor mb_track_seek(const mb_track *track, int step);
// False at the last key.
bool mb_track_advance(const mb_track *track, mb_track_cursor *cursor);
void mb_track_destroy(mb_track *track);
