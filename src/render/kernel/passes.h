// Runs a pass on one of the things that it works on. A back end defines closest_hit and any_hit
// before it includes this.
#ifndef MB_KERNEL_PASSES_H
#define MB_KERNEL_PASSES_H

#include "render/kernel/bloom.h"
#include "render/kernel/cache_passes.h"
#include "render/kernel/filter.h"
#include "render/kernel/polish.h"
#include "render/kernel/sampling.h"

FUNCTION int block_x(int tile, int block)
{
    return tile % frames[0].tiles_across * TILE_SIZE + block * BLOCK_WIDTH % TILE_SIZE;
}

FUNCTION int block_y(int tile, int block)
{
    return tile / frames[0].tiles_across * TILE_SIZE +
           block * BLOCK_WIDTH / TILE_SIZE * BLOCK_HEIGHT;
}

// One that traces rays, other than PASS_SAMPLE.
FUNCTION void run_probing_pass(int pass, int item, int block)
{
    if (pass == PASS_SCOUT)
        scout_pass(block_x(item, block), block_y(item, block));
    else if (pass == PASS_WATCH)
        watch_pass(item);
    else
        trace_patch_pass(item, pass == PASS_PRIME);
}

FUNCTION void run_rayless_pass(int pass, int item, int block)
{
    int x = block_x(item, block);
    int y = block_y(item, block);
    if (pass == PASS_SMOOTH)
        smooth_patch_pass(item);
    else if (pass < PASS_POLISH)
        filter_pass(pass - PASS_FILTER, x, y);
    else if (pass < PASS_GLARE)
        polish_pass(pass - PASS_POLISH, x, y);
    else if (pass == PASS_GLARE)
        glare_pass(item);
    else if (pass < PASS_DEVELOP)
        bloom_pass(pass - PASS_BLOOM_ACROSS, item);
    else
        develop_pass(x, y);
}

// `item` is a patch or a tile, and `block` is less than BLOCKS_IN_ITEM.
FUNCTION void run_pass(int pass, int item, int block)
{
    int x = block_x(item, block);
    int y = block_y(item, block);
    if (IS_RAYLESS(pass))
        run_rayless_pass(pass, item, block);
    else if (pass == PASS_SAMPLE)
        sample_up_to(frames[0].effort.most, first_tally(x, y), x, y);
    else
        run_probing_pass(pass, item, block);
}

#endif
