// Seeded random numbers (SplitMix64), the same on every system.
#pragma once

#include <stdint.h>

typedef struct {
    uint64_t state; // start it at the seed
} mb_random;

// Scrambles a number so that each bit of it affects every bit of the result.
static inline uint64_t mb_mix(uint64_t bits)
{
    bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9U;
    bits = (bits ^ (bits >> 27)) * 0x94d049bb133111ebU;
    return bits ^ (bits >> 31);
}

static inline uint64_t mb_random_bits(mb_random *random)
{
    random->state += 0x9e3779b97f4a7c15U;
    return mb_mix(random->state);
}

// From 0 to count - 1.
static inline int mb_random_below(mb_random *random, int count)
{
    return (int)(mb_random_bits(random) % (uint64_t)count);
}

static inline float mb_random_between(mb_random *random, float low, float high)
{
    return low + (high - low) * (float)(mb_random_bits(random) >> 40) * 0x1p-24f;
}
