// hits.bin: every hit, exact in time and materials, coarse in place and speed.
#pragma once

#include "base/material.h"
#include "recording/bytes.h"

enum {
    MB_HIT_COLUMNS = 7 // step, two materials, speed, x, y, z
};

// A zeroed writer is empty.
typedef struct {
    mb_writer columns[MB_HIT_COLUMNS];
    int last_step, last_cell[3];
} mb_hit_writer;

typedef MB_ARRAY(mb_hit) mb_hit_list;

// False if the hit's place, speed or materials are impossible.
bool mb_hit_writer_add(mb_hit_writer *hits, const mb_hit *hit, int step);
void mb_put_hits(mb_writer *writer, const mb_hit_writer *hits);
void mb_hit_writer_destroy(mb_hit_writer *hits);

// False if memory ran out; hits that make no sense fail the reader.
bool mb_get_hits(mb_reader *reader, mb_hit_list *hits, int step_rate, int last_step);
