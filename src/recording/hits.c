#include "recording/hits.h"

#include <stdlib.h>

enum {
    STEP,
    MATERIAL,
    DETAIL, // a hit's second material, or a rub's load
    SPEED,
    CELL,
};

enum {
    CELLS_PER_METRE = 32,
    MAX_CELL = 1 << 29,
    SPEEDS_PER_DOUBLING = 16,
    LOADS_PER_DOUBLING = 8,
    MAX_LEVEL = 32 * SPEEDS_PER_DOUBLING,
};

// What hits and rubs have in common.
typedef struct {
    mb_vec3 position;
    int step, material, detail;
    float speed;
} row;

static bool is_material(int material)
{
    return material >= 0 && material < MB_MATERIAL_COUNT;
}

static bool is_level(float level)
{
    return fabsf(level) <= MAX_LEVEL;
}

static bool write_row(mb_contact_writer *contacts, row contact)
{
    float level = log2f(contact.speed / MB_HIT_SPEED) * SPEEDS_PER_DOUBLING;
    mb_vec3 cell = contact.position * (float)CELLS_PER_METRE;
    if (!(is_level(level) && mb_length(cell) < (float)MAX_CELL && is_material(contact.material)))
        return false;
    mb_put_varint(&contacts->columns[STEP], contact.step - contacts->last_step);
    contacts->last_step = contact.step;
    mb_put_varint(&contacts->columns[MATERIAL], contact.material);
    mb_put_varint(&contacts->columns[DETAIL], contact.detail);
    mb_put_varint(&contacts->columns[SPEED], (int)lrintf(level));
    for (int i = 0; i < 3; i++) {
        int whole = (int)lrintf(cell[i]);
        mb_put_varint(&contacts->columns[CELL + i], whole - contacts->last_cell[i]);
        contacts->last_cell[i] = whole;
    }
    return true;
}

bool mb_write_hit(mb_contact_writer *hits, const mb_hit *hit, int step)
{
    row contact = {hit->position, step, (int)hit->materials[0], (int)hit->materials[1], hit->speed};
    return is_material(contact.detail) && write_row(hits, contact);
}

bool mb_write_rub(mb_contact_writer *rubs, const mb_rub *rub, int step)
{
    float load = log2f(rub->load) * LOADS_PER_DOUBLING;
    return is_level(load) && write_row(rubs, (row){rub->position, step, (int)rub->material,
                                                   (int)lrintf(load), rub->speed});
}

void mb_put_contacts(mb_writer *writer, const mb_contact_writer *contacts)
{
    for (int i = 0; i < MB_CONTACT_COLUMNS; i++)
        mb_put_block(writer, &contacts->columns[i]);
}

void mb_contact_writer_destroy(mb_contact_writer *contacts)
{
    for (int i = 0; i < MB_CONTACT_COLUMNS; i++)
        free(contacts->columns[i].items);
}

typedef struct {
    mb_reader columns[MB_CONTACT_COLUMNS];
    mb_reader *file;
    int64_t step, cell[3];
    int last_step;
    int most_rows;
} table;

static table open_table(mb_reader *file, int last_step)
{
    table rows = {.file = file, .last_step = last_step};
    for (int i = 0; i < MB_CONTACT_COLUMNS; i++)
        rows.columns[i] = mb_get_block(file);
    // A material is one byte, so its column counts the rows.
    rows.most_rows = (int)(rows.columns[MATERIAL].end - rows.columns[MATERIAL].at);
    return rows;
}

// False after the last row, or once the file has failed.
__attribute__((always_inline)) static inline bool read_row(table *rows, row *contact)
{
    if (rows->columns[MATERIAL].at == rows->columns[MATERIAL].end) {
        for (int i = 0; i < MB_CONTACT_COLUMNS; i++)
            rows->file->failed |= !mb_reader_done(&rows->columns[i]);
        return false;
    }
    int fields[MB_CONTACT_COLUMNS];
    for (int i = 0; i < MB_CONTACT_COLUMNS; i++)
        fields[i] = mb_get_varint(&rows->columns[i]);
    rows->step += fields[STEP];
    rows->file->failed |= fields[STEP] < 0 || rows->step > rows->last_step ||
                          !is_material(fields[MATERIAL]) || !is_level((float)fields[SPEED]);
    *contact = (row){.step = (int)rows->step,
                     .material = fields[MATERIAL],
                     .detail = fields[DETAIL],
                     .speed = MB_HIT_SPEED * exp2f((float)fields[SPEED] / SPEEDS_PER_DOUBLING)};
    for (int i = 0; i < 3; i++) {
        rows->cell[i] += fields[CELL + i];
        contact->position[i] = (float)rows->cell[i] / CELLS_PER_METRE;
    }
    return !rows->file->failed;
}

bool mb_get_hits(mb_reader *reader, mb_hit_list *hits, int step_rate, int last_step)
{
    table rows = open_table(reader, last_step);
    if (!mb_reserve(hits, rows.most_rows))
        return false;
    for (row hit; read_row(&rows, &hit);) {
        reader->failed |= !is_material(hit.detail);
        hits->items[hits->count++] = (mb_hit){hit.position,
                                              (double)hit.step / step_rate,
                                              hit.speed,
                                              {(mb_material)hit.material, (mb_material)hit.detail}};
    }
    return true;
}

bool mb_get_rubs(mb_reader *reader, mb_rub_list *rubs, int step_rate, int last_step)
{
    table rows = open_table(reader, last_step);
    if (!mb_reserve(rubs, rows.most_rows))
        return false;
    for (row rub; read_row(&rows, &rub);) {
        reader->failed |= !is_level((float)rub.detail);
        rubs->items[rubs->count++] =
            (mb_rub){rub.position, (double)rub.step / step_rate, rub.speed,
                     exp2f((float)rub.detail / LOADS_PER_DOUBLING), (mb_material)rub.material};
    }
    return true;
}
