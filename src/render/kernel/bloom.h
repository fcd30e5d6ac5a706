// Spreads the glare, a value for each tile, and develops the frame. The `bloom` buffer holds three
// such images: the glare, the glare blurred across, and that blurred down.
#ifndef MB_KERNEL_BLOOM_H
#define MB_KERNEL_BLOOM_H

#include "render/kernel/dice.h"
#include "render/kernel/planes.h"
#include "render/kernel/tone.h"

#define BLOOM_STRENGTH 0.07f
// As a share of the frame's longer side.
#define BLOOM_REACH 0.036f

FUNCTION int bloom_index(int image, int column, int row)
{
    return (image * frames[0].tiles_down + clamp(row, 0, frames[0].tiles_down - 1)) *
               frames[0].tiles_across +
           clamp(column, 0, frames[0].tiles_across - 1);
}

FUNCTION void glare_pass(int tile)
{
    vec4 sum = splat4(0.0f);
    for (int block = 0; block < TILE_BLOCKS; block++)
        sum += glare[tile * TILE_BLOCKS + block];
    bloom[tile] = sum * (BLOOM_STRENGTH / to_float(TILE_BLOCKS));
}

// Blurs image 0 across, or image 1 down.
FUNCTION void bloom_pass(int image, int tile)
{
    int column = tile % frames[0].tiles_across;
    int row = tile / frames[0].tiles_across;
    float reach = BLOOM_REACH * to_float(max(frames[0].tiles_across, frames[0].tiles_down));
    vec4 sum = splat4(0.0f);
    float total = 0.0f;
    for (int i = -to_int(reach); i <= to_int(reach); i++) {
        float near = 1.0f - abs(to_float(i)) / reach;
        float weight = near * near * near;
        sum += bloom[bloom_index(image, column + i * (1 - image), row + i * image)] * weight;
        total += weight;
    }
    bloom[bloom_index(image + 1, column, row)] = sum / total;
}

// A block lies between the middles of the same four tiles.
FUNCTION real3 bloom_at(int x, int y)
{
    int column = (x + TILE_SIZE / 2) / TILE_SIZE;
    int row = (y + TILE_SIZE / 2) / TILE_SIZE;
    real u = (to_real(x - column * TILE_SIZE + LANE_X) + 0.5f) / to_float(TILE_SIZE) + 0.5f;
    real v = (to_real(y - row * TILE_SIZE + LANE_Y) + 0.5f) / to_float(TILE_SIZE) + 0.5f;
    return mix(mix(spread(bloom[bloom_index(2, column - 1, row - 1)].xyz),
                   spread(bloom[bloom_index(2, column, row - 1)].xyz), u),
               mix(spread(bloom[bloom_index(2, column - 1, row)].xyz),
                   spread(bloom[bloom_index(2, column, row)].xyz), u),
               v);
}

FUNCTION word to_byte(real radiance, real dither)
{
    return to_word(to_whole(min(srgb_steps(tone_map(radiance)) + dither, 255.0f)));
}

FUNCTION void develop_pass(int x, int y)
{
    real3 color = load_planes(PLANE_COLOR, x, y) + bloom_at(x, y);
    // A fixed dither keeps bands out of the backdrop.
    real dither = unit(to_word(x + LANE_X) * 0xc13fa9a9U + to_word(y + LANE_Y) * 0x91e10da5U);
    int stride = frames[0].tiles_across * TILE_SIZE;
    store_block(pixels, y * stride + x, stride,
                to_byte(x_of(color), dither) | to_byte(y_of(color), dither) << 8U |
                    to_byte(z_of(color), dither) << 16U);
}

#endif
