// hits.bin: every hit and rub, exact in time and materials, coarse in place, speed and load.
#pragma once

#include "base/rub.h"
#include "recording/bytes.h"

enum {
    MB_CONTACT_COLUMNS = 7 // step, material, second material or load, speed, x, y, z
};

// Of hits or of rubs. A zeroed writer is empty.
typedef struct {
    mb_writer columns[MB_CONTACT_COLUMNS];
    int last_step, last_cell[3];
} mb_contact_writer;

typedef MB_ARRAY(mb_hit) mb_hit_list;

// False if the place, speed, load or a material is impossible.
bool mb_write_hit(mb_contact_writer *hits, const mb_hit *hit, int step);
bool mb_write_rub(mb_contact_writer *rubs, const mb_rub *rub, int step);
void mb_put_contacts(mb_writer *writer, const mb_contact_writer *contacts);
void mb_contact_writer_destroy(mb_contact_writer *contacts);

// False if memory ran out; contacts that make no sense fail the reader.
bool mb_get_hits(mb_reader *reader, mb_hit_list *hits, int step_rate, int last_step);
bool mb_get_rubs(mb_reader *reader, mb_rub_list *rubs, int step_rate, int last_step);
