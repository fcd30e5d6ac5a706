// Hashes of exact bits, which tell one board or race from another. They keep no secret.
#pragma once

#include <string.h>

#include "base/random.h"

static inline uint64_t mb_hash_bits(uint64_t hash, uint64_t bits)
{
    return mb_mix(hash + 0x9e3779b97f4a7c15U) ^ mb_mix(bits);
}

static inline uint64_t mb_hash_pair(uint64_t hash, float x, float y)
{
    uint64_t bits;
    memcpy(&bits, (float[]){x, y}, sizeof bits);
    return mb_hash_bits(hash, bits);
}
