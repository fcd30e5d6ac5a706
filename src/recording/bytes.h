// Numbers as bytes. Failure sticks, so a caller checks once after many calls.
#pragma once

#include <stdint.h>

#include "base/array.h"

// A zeroed writer is empty; free its `items`.
typedef struct {
    uint8_t *items;
    int count, capacity;
    bool failed; // memory ran out
} mb_writer;

typedef struct {
    const uint8_t *at, *end;
    bool failed; // a read ran past the end or gave an impossible value
} mb_reader;

void mb_put_bytes(mb_writer *writer, const void *bytes, int count);
// Little-endian.
void mb_put_u32(mb_writer *writer, uint32_t value);
void mb_put_float(mb_writer *writer, float value);
// Zigzag LEB128: one byte from -64 to 63.
void mb_put_varint(mb_writer *writer, int32_t value);
// All that `block` holds, after its length.
void mb_put_block(mb_writer *writer, const mb_writer *block);

// A read that fails gives zeros.
void mb_get_bytes(mb_reader *reader, void *bytes, int count);
uint32_t mb_get_u32(mb_reader *reader);
// Fails unless the number is finite.
float mb_get_float(mb_reader *reader);
mb_reader mb_get_block(mb_reader *reader);

static inline int32_t mb_get_varint(mb_reader *reader)
{
    uint32_t bits = 0;
    for (int shift = 0; shift < 32 && reader->at < reader->end; shift += 7) {
        uint32_t byte = *reader->at++;
        bits |= (byte & 0x7fU) << shift;
        if (byte < 0x80)
            return (int32_t)((bits >> 1) ^ -(bits & 1));
    }
    reader->failed = true;
    return 0;
}

// Fails the reader unless it has this many bytes left. Ask before making room for what they hold.
static inline bool mb_reader_holds(mb_reader *reader, int size)
{
    reader->failed |= reader->end - reader->at < size;
    return !reader->failed;
}

// Whether everything was read, and read well.
static inline bool mb_reader_done(const mb_reader *reader)
{
    return !reader->failed && reader->at == reader->end;
}
