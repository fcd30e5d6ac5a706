// Runs a pass on one of the things that it works on. A back end defines closest_hit and any_hit
// before it includes this.
#ifndef MB_KERNEL_PASSES_H
#define MB_KERNEL_PASSES_H

#include "render/kernel/bloom.h"
#include "render/kernel/cache_passes.h"
#include "render/kernel/filter.h"
#include "render/kernel/polish.h"
#include "render/kernel/sampling.h"

FUNCTION int blocks_in_item(int pass)
{
    return (pass >= PASS_SAMPLE && pass < PASS_GLARE) || pass == PASS_DEVELOP ? TILE_BLOCKS : 1;
}

// `item` is a patch or a tile, and `block` is less than blocks_in_item.
FUNCTION void run_pass(int pass, int item, int block)
{
    int across = TILE_SIZE / BLOCK_WIDTH;
    int x = item % frames[0].tiles_across * TILE_SIZE + block % across * BLOCK_WIDTH;
    int y = item / frames[0].tiles_across * TILE_SIZE + block / across * BLOCK_HEIGHT;
    if (pass <= PASS_GATHER)
        trace_patch_pass(item, pass == PASS_PRIME);
    else if (pass == PASS_SMOOTH)
        smooth_patch_pass(item);
    else if (pass == PASS_WATCH)
        watch_pass(item);
    else if (pass == PASS_SAMPLE)
        sample_pass(x, y);
    else if (pass < PASS_POLISH)
        filter_pass(pass - PASS_FILTER, x, y);
    else if (pass == PASS_POLISH)
        polish_pass(x, y);
    else if (pass == PASS_GLARE)
        glare_pass(item);
    else if (pass < PASS_DEVELOP)
        bloom_pass(pass - PASS_BLOOM_ACROSS, item);
    else
        develop_pass(x, y);
}

#endif
