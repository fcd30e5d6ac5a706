#include "recording/hits.h"

#include <stdlib.h>

enum {
    STEP,
    MATERIALS,
    SPEED = MATERIALS + 2,
    CELL,
};

enum {
    CELLS_PER_METRE = 32,
    MAX_CELL = 1 << 29,
    SPEEDS_PER_DOUBLING = 16,
    MAX_SPEED_LEVEL = 32 * SPEEDS_PER_DOUBLING,
};

static bool is_material(int material)
{
    return material >= 0 && material < MB_MATERIAL_COUNT;
}

bool mb_hit_writer_add(mb_hit_writer *hits, const mb_hit *hit, int step)
{
    float level = log2f(hit->speed / MB_HIT_SPEED) * SPEEDS_PER_DOUBLING;
    mb_vec3 cell = hit->position * (float)CELLS_PER_METRE;
    if (!(fabsf(level) < MAX_SPEED_LEVEL && mb_length(cell) < (float)MAX_CELL &&
          is_material((int)hit->materials[0]) && is_material((int)hit->materials[1])))
        return false;
    mb_put_varint(&hits->columns[STEP], step - hits->last_step);
    hits->last_step = step;
    for (int i = 0; i < 2; i++)
        mb_put_varint(&hits->columns[MATERIALS + i], (int)hit->materials[i]);
    mb_put_varint(&hits->columns[SPEED], (int)lrintf(level));
    for (int i = 0; i < 3; i++) {
        int whole = (int)lrintf(cell[i]);
        mb_put_varint(&hits->columns[CELL + i], whole - hits->last_cell[i]);
        hits->last_cell[i] = whole;
    }
    return true;
}

void mb_put_hits(mb_writer *writer, const mb_hit_writer *hits)
{
    for (int i = 0; i < MB_HIT_COLUMNS; i++)
        mb_put_block(writer, &hits->columns[i]);
}

void mb_hit_writer_destroy(mb_hit_writer *hits)
{
    for (int i = 0; i < MB_HIT_COLUMNS; i++)
        free(hits->columns[i].items);
}

bool mb_get_hits(mb_reader *reader, mb_hit_list *hits, int step_rate, int last_step)
{
    mb_reader columns[MB_HIT_COLUMNS];
    for (int i = 0; i < MB_HIT_COLUMNS; i++)
        columns[i] = mb_get_block(reader);
    // A material is one byte, so its column counts the hits.
    if (!mb_reserve(hits, (int)(columns[MATERIALS].end - columns[MATERIALS].at)))
        return false;
    int64_t step = 0;
    int64_t cell[3] = {0};
    while (columns[MATERIALS].at < columns[MATERIALS].end && !reader->failed) {
        int fields[MB_HIT_COLUMNS];
        for (int i = 0; i < MB_HIT_COLUMNS; i++)
            fields[i] = mb_get_varint(&columns[i]);
        step += fields[STEP];
        reader->failed |= fields[STEP] < 0 || step > last_step || !is_material(fields[MATERIALS]) ||
                          !is_material(fields[MATERIALS + 1]) || fields[SPEED] < -MAX_SPEED_LEVEL ||
                          fields[SPEED] > MAX_SPEED_LEVEL;
        mb_hit hit = {
            .time = (double)step / step_rate,
            .speed = MB_HIT_SPEED * exp2f((float)fields[SPEED] / SPEEDS_PER_DOUBLING),
            .materials = {(mb_material)fields[MATERIALS], (mb_material)fields[MATERIALS + 1]},
        };
        for (int i = 0; i < 3; i++) {
            cell[i] += fields[CELL + i];
            hit.position[i] = (float)cell[i] / CELLS_PER_METRE;
        }
        hits->items[hits->count++] = hit;
    }
    for (int i = 0; i < MB_HIT_COLUMNS; i++)
        reader->failed |= !mb_reader_done(&columns[i]);
    return true;
}
