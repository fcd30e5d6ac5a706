// Compiled once for each instruction set.
#include "render/cpu/cpu.h"
#include "render/cpu/traversal.h"

#include "render/kernel/passes.h"
#include "render/tile.h"

static void deliver(uint8_t *image, mb_tile tile)
{
    for (int y = tile.top; y < tile.bottom; y++) {
        const uint *from = pixels + y * frames->tiles_across * TILE_SIZE;
        uint8_t *to = image + 3 * y * frames->width;
        for (int x = tile.left; x < tile.right; x++)
            for (int channel = 0; channel < 3; channel++)
                to[3 * x + channel] = (uint8_t)(from[x] >> 8 * channel);
    }
}

void MB_ISA_NAME(mb_run_job)(const mb_job *job)
{
#pragma omp parallel num_threads(job->workers)
    {
        bind_buffers(&job->buffers, job->nodes);
#pragma omp for schedule(dynamic, clamp(job->count / (16 * job->workers), 1, 64)) nowait
        for (int i = 0; i < job->count; i++) {
            int item = job->items ? job->items[i] : i;
            for (int block = 0; block < blocks_in_item(job->pass); block++)
                run_pass(job->pass, item, block);
            if (job->pass == PASS_DEVELOP)
                deliver(job->image, mb_tile_at(frames, item));
        }
    }
}
