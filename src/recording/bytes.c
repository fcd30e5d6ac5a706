#include "recording/bytes.h"

#include <math.h>
#include <string.h>

void mb_put_bytes(mb_writer *writer, const void *bytes, int count)
{
    if (count == 0)
        return;
    if (!mb_reserve(writer, writer->count + count)) {
        writer->failed = true;
        return;
    }
    memcpy(writer->items + writer->count, bytes, (size_t)count);
    writer->count += count;
}

void mb_put_u32(mb_writer *writer, uint32_t value)
{
    uint8_t bytes[4];
    for (int i = 0; i < 4; i++)
        bytes[i] = (uint8_t)(value >> (8 * i));
    mb_put_bytes(writer, bytes, sizeof bytes);
}

void mb_put_float(mb_writer *writer, float value)
{
    uint32_t bits = 0;
    memcpy(&bits, &value, sizeof bits);
    mb_put_u32(writer, bits);
}

void mb_put_varint(mb_writer *writer, int32_t value)
{
    uint32_t bits = ((uint32_t)value << 1) ^ -(uint32_t)(value < 0);
    do {
        if (!mb_push(writer, (uint8_t)(bits < 0x80 ? bits : bits | 0x80)))
            writer->failed = true;
        bits >>= 7;
    } while (bits);
}

void mb_put_block(mb_writer *writer, const mb_writer *block)
{
    mb_put_u32(writer, (uint32_t)block->count);
    mb_put_bytes(writer, block->items, block->count);
    writer->failed |= block->failed;
}

static mb_reader take(mb_reader *reader, size_t count)
{
    if (count > (size_t)(reader->end - reader->at)) {
        reader->failed = true;
        return (mb_reader){reader->end, reader->end, true};
    }
    reader->at += count;
    return (mb_reader){reader->at - count, reader->at, false};
}

void mb_get_bytes(mb_reader *reader, void *bytes, int count)
{
    mb_reader taken = take(reader, (size_t)count);
    if (taken.failed)
        memset(bytes, 0, (size_t)count);
    else
        memcpy(bytes, taken.at, (size_t)count);
}

uint32_t mb_get_u32(mb_reader *reader)
{
    uint8_t bytes[4];
    mb_get_bytes(reader, bytes, sizeof bytes);
    uint32_t value = 0;
    for (int i = 0; i < 4; i++)
        value |= (uint32_t)bytes[i] << (8 * i);
    return value;
}

float mb_get_float(mb_reader *reader)
{
    uint32_t bits = mb_get_u32(reader);
    float value = 0;
    memcpy(&value, &bits, sizeof value);
    if (isfinite(value))
        return value;
    reader->failed = true;
    return 0;
}

mb_reader mb_get_block(mb_reader *reader)
{
    return take(reader, mb_get_u32(reader));
}
