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
#define PAIR_PATH 6  // and on: four for each later bounce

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

// One sample of each lane's own sequence: a rank-1 lattice with a random shift. Its first 2, 4, 8
// and so on points are each spread evenly, and together over all the pairs before PAIR_PATH.
STRUCT(Dice)
{
    word key;   // names the lane's sequence
    uint block; // names what the block's sequences share
    uint index; // with its bits reversed
    int level;  // there are at least 2 to this power samples in all
};

// Sample `index` of at least `count` at the points (x, y), which lie in the block named by `block`.
FUNCTION Dice dice_for(whole x, whole y, int block, int index, int count)
{
    Dice dice;
    dice.key = hash(to_word(x) + to_word(y) * 0x9e379e37U + frames[0].seed);
    dice.block = to_uint(block) * 0x9e3779b1U + frames[0].seed;
    dice.block = (dice.block ^ (dice.block >> 15U)) * 0x846ca68bU;
    dice.index = bitfieldReverse(to_uint(index));
    dice.level = findLSB(count);
    return dice;
}

// A search chose these so that any two numbers of a sample fill their square well, most of all
// those that act together, such as the time and the place in the pixel.
FUNCTION uint lattice_step(int number)
{
    const uint steps[2 * PAIR_PATH] = {5929U,  23955U, 1U,     1U,    6799U, 56611U,
                                       16551U, 34213U, 33433U, 1829U, 6299U, 17447U};
    return steps[number];
}

// Laine and Karras' permutation puts the samples in another order for each pair of a path.
FUNCTION uint shuffled(Dice dice, int which)
{
    uint bits = dice.index + (dice.block + to_uint(which)) * 0x632be5abU;
    bits ^= bits * 0x6c50b47cU;
    bits ^= bits * 0xb82f1e52U;
    bits ^= bits * 0xc7afe638U;
    return bits ^ bits * 0x8d22f6e6U;
}

// A pixel's samples cover every stratum whatever their shift, so a block's lanes can share its high
// bits. That keeps their rays together, which matters most once they leave the camera.
FUNCTION real shifted(Dice dice, int number, uint point)
{
    int shared_bits =
        number < 2 * PAIR_BOUNCE ? max(dice.level / 2 - 1, 0) : min(dice.level, dice.level / 2 + 1);
    uint own = 0xffffffffU >> to_uint(shared_bits);
    uint stride = to_uint(2 * number + 1) * 0x9e3779b1U;
    stride *= stride * stride;
    return unit((dice.key * stride & own) + (point + (dice.block * stride & ~own)));
}

FUNCTION Pair roll(Dice dice, int which)
{
    uint place = which < PAIR_PATH ? dice.index : shuffled(dice, which);
    int along = 2 * (which < PAIR_PATH ? which : PAIR_BOUNCE);
    return pair(shifted(dice, 2 * which, place * lattice_step(along)),
                shifted(dice, 2 * which + 1, place * lattice_step(along + 1)));
}

// 2 for half of the samples, which are themselves spread evenly, and 0 for the rest.
FUNCTION float every_other(Dice dice)
{
    return (dice.index & 0x40000000U) == 0U ? 2.0f : 0.0f;
}

// A number that is the same in every lane, for choices that should keep them together. It must have
// a pair to itself.
FUNCTION float roll_together(Dice dice, int which)
{
    return to_float(shuffled(dice, which) >> 8U) * (1.0f / 16777216.0f);
}

#endif
