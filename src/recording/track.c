#include "recording/track.h"

#include <stdlib.h>
#include <string.h>

enum {
    KEYS_PER_MARK = 16
};

// Differences wrap around, so that none can overflow.
typedef uint32_t wrapping4 __attribute__((ext_vector_type(4)));

void mb_track_add(mb_track_writer *track, mb_key key)
{
    mb_int4 change = (mb_int4)((wrapping4)key.value - (wrapping4)track->last.value);
    mb_put_varint(&track->columns[0], key.step - track->last.step);
    for (int i = 0; i < track->dimensions; i++)
        mb_put_varint(&track->columns[1 + i], change[i]);
    track->last = key;
}

void mb_put_tracks(mb_writer *writer, const mb_track_writer *tracks, int count)
{
    for (int column = 0; count > 0 && column <= tracks->dimensions; column++)
        for (int i = 0; i < count; i++)
            mb_put_block(writer, &tracks[i].columns[column]);
}

void mb_track_writer_destroy(mb_track_writer *track)
{
    for (int i = 0; i < MB_TRACK_COLUMNS; i++)
        free(track->columns[i].items);
}

static inline mb_key next_key(mb_key key, mb_reader *columns, int dimensions)
{
    key.step = (int)((uint32_t)key.step + (uint32_t)mb_get_varint(&columns[0]));
    mb_int4 change = 0;
#pragma unroll
    for (int i = 0; i < 4; i++)
        if (i < dimensions)
            change[i] = mb_get_varint(&columns[1 + i]);
    key.value = (mb_int4)((wrapping4)key.value + (wrapping4)change);
    return key;
}

// Checks every key and leaves marks. False if memory ran out.
static bool index_track(mb_track *track, int last_step, bool *damaged)
{
    mb_reader columns[MB_TRACK_COLUMNS];
    memcpy(columns, track->columns, sizeof columns);
    mb_key key = {0};
    int count = 0;
    do {
        key = next_key(key, columns, track->dimensions);
        *damaged |=
            count == 0 ? key.step != 0 : key.step <= track->last.step || key.step > last_step;
        track->last = key;
        if (count++ % KEYS_PER_MARK != 0)
            continue;
        mb_track_mark mark = {.step = key.step};
        memcpy(mark.value, &key.value, sizeof mark.value);
        for (int i = 0; i <= track->dimensions; i++)
            mark.next[i] = (int)(columns[i].at - track->columns[i].at);
        if (!mb_push(&track->marks, mark))
            return false;
    } while (columns[0].at < columns[0].end);
    for (int i = 0; i <= track->dimensions; i++)
        *damaged |= !mb_reader_done(&columns[i]);
    return true;
}

bool mb_get_tracks(mb_reader *reader, mb_track *tracks, int count, int dimensions, int last_step)
{
    for (int column = 0; column <= dimensions; column++)
        for (int i = 0; i < count; i++)
            tracks[i].columns[column] = mb_get_block(reader);
    for (int i = 0; i < count && !reader->failed; i++) {
        tracks[i].dimensions = dimensions;
        if (!index_track(&tracks[i], last_step, &reader->failed))
            return false;
    }
    return true;
}

static const mb_track_mark *mark_before(const mb_track *track, int step)
{
    const mb_track_mark *mark = track->marks.items;
    for (int count = track->marks.count; count > 1; count -= count / 2)
        if (mark[count / 2].step <= step)
            mark += count / 2;
    return mark;
}

mb_track_cursor mb_track_seek(const mb_track *track, int step)
{
    const mb_track_mark *mark = mark_before(track, step);
    mb_track_cursor cursor;
    cursor.key.step = mark->step;
    memcpy(&cursor.key.value, mark->value, sizeof cursor.key.value);
    memcpy(cursor.columns, track->columns, sizeof cursor.columns);
    for (int i = 0; i <= track->dimensions; i++)
        cursor.columns[i].at += mark->next[i];
    return cursor;
}

bool mb_track_advance(const mb_track *track, mb_track_cursor *cursor)
{
    if (cursor->key.step == track->last.step)
        return false;
    cursor->key = next_key(cursor->key, cursor->columns, track->dimensions);
    return true;
}

mb_track_span mb_track_at(const mb_track *track, double step)
{
    if (step >= track->last.step)
        return (mb_track_span){.from = track->last.value};
    int whole_step = (int)step;
    mb_track_cursor cursor = mb_track_seek(track, whole_step);
    mb_key before, after = cursor.key;
    do {
        before = after;
        after = next_key(before, cursor.columns, track->dimensions);
    } while (after.step <= whole_step);
    return (mb_track_span){before.value,
                           (mb_int4)((wrapping4)after.value - (wrapping4)before.value),
                           (step - before.step) / (after.step - before.step), after.step};
}

void mb_track_destroy(mb_track *track)
{
    free(track->marks.items);
}
