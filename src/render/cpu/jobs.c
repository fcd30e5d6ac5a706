// Compiled once for each instruction set.
#include "render/cpu/cpu.h"
#include "render/cpu/traversal.h"

#include "render/kernel/passes.h"
#include "render/tile.h"

void MB_ISA_NAME(mb_run_job)(const mb_job *job)
{
#pragma omp parallel num_threads(job->workers)
    {
        bind_buffers(&job->buffers, job->nodes);
#pragma omp for schedule(dynamic, clamp(job->count / (16 * job->workers), 1, 64)) nowait
        for (int i = 0; i < job->count; i++) {
            int item = job->items ? job->items[i] : i;
            for (int block = 0; block < BLOCKS_IN_ITEM(job->pass); block++)
                run_pass(job->pass, item, block);
            if (job->pass == PASS_DEVELOP)
                mb_unpack_pixels(job->image, pixels, frames, mb_tile_at(frames, item));
        }
    }
}
