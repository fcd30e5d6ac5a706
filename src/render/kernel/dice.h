// Hashes, noise, and the evenly spread numbers that samples are drawn with.
#ifndef MB_KERNEL_DICE_H
#define MB_KERNEL_DICE_H

#include "render/kernel/vectors.h"

// What a sample uses each pair of its numbers for.
#define PAIR_PIXEL 0
#define PAIR_TIME 1
#define PAIR_LENS 2
#define PAIR_BOUNCE 3
#define PAIR_LAMPS 4 // one for each softbox
#define PAIR_PATH 6  // and on: three for each later bounce

FUNCTION word hash(word key)
{
    word mixed = (key ^ (key >> 16U)) * 0x7feb352dU;
    mixed = (mixed ^ (mixed >> 15U)) * 0x846ca68bU;
    return mixed ^ (mixed >> 16U);
}

// In [0, 1), from the high bits.
FUNCTION real unit(word bits)
{
    return to_real(to_whole(bits >> 8U)) * (1.0f / 16777216.0f);
}

FUNCTION real corner_value(word key)
{
    return unit((key ^ (key >> 15U)) * 0x846ca68bU);
}

// Smooth noise in [-0.5, 0.5].
FUNCTION real value_noise(real x, real y)
{
    real u = smoothstep(0.0f, 1.0f, fraction(x));
    real v = smoothstep(0.0f, 1.0f, fraction(y));
    uint right = 0x9e3779b1U;
    uint down = 0x7feb352dU;
    word key = to_word(to_whole(floor(x))) * right + to_word(to_whole(floor(y))) * down;
    return mix(mix(corner_value(key), corner_value(key + right), u),
               mix(corner_value(key + down), corner_value(key + right + down), u), v) -
           0.5f;
}

// One sample of each lane's own sequence. Each pair of its numbers is a scrambled Sobol sequence.
STRUCT(Dice)
{
    word key;   // names the lane's sequence
    uint own;   // the bits of a number that differ from lane to lane
    uint block; // names what the block's sequences share
    uint index; // with its bits reversed
};

// Sample `index` at the points (x, y), which lie in the block named by `block`. With at least
// `count` samples in all, each covers one of that many strata whatever happens, so the lanes can
// take the same one and keep their rays together.
FUNCTION Dice dice_for(whole x, whole y, int block, int index, int count)
{
    Dice dice;
    dice.key = hash(to_word(x) + to_word(y) * 0x9e379e37U + frames[0].seed);
    dice.own = 0xffffffffU >> to_uint(findLSB(count) / 2);
    dice.block = to_uint(block) * 0x9e3779b1U + frames[0].seed;
    dice.index = bitfieldReverse(to_uint(index));
    return dice;
}

// Laine and Karras' permutation puts each pair's points in another order.
FUNCTION uint shuffled(Dice dice, int which)
{
    uint bits = dice.index + (dice.block + to_uint(which)) * 0x632be5abU;
    bits ^= bits * 0x6c50b47cU;
    bits ^= bits * 0xb82f1e52U;
    bits ^= bits * 0xc7afe638U;
    return bits ^ bits * 0x8d22f6e6U;
}

FUNCTION Pair roll(Dice dice, int which)
{
    uint first = shuffled(dice, which);
    uint second = first ^ (first << 16U);
    second ^= (second & 0x00ff00ffU) << 8U;
    second ^= (second & 0x0f0f0f0fU) << 4U;
    second ^= (second & 0x33333333U) << 2U;
    second ^= (second & 0x55555555U) << 1U;
    uint stride = to_uint(2 * which + 1) * 0x9e3779b1U;
    return pair(unit((dice.key * stride & dice.own) ^ first),
                unit((dice.key * (stride * stride) & dice.own) ^ second));
}

// A number that is the same in every lane, for choices that should keep them together.
FUNCTION float roll_together(Dice dice, int which)
{
    return to_float(shuffled(dice, which) >> 8U) * (1.0f / 16777216.0f);
}

#endif
