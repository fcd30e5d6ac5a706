// Compiled once for each instruction set. The loops here share out a team that mb_run_job starts.
#include "render/cpu/cpu.h"
#include "render/cpu/traversal.h"

#include "render/kernel/draft.h"
#include "render/kernel/reference.h"
#include "render/tile.h"

FUNCTION void over_charts(const mb_job *job, void (*pass)(int chart, int x, int y))
{
    for (int chart = 0; chart < job->count; chart++) {
#pragma omp for schedule(dynamic) nowait
        for (int y = 0; y < charts[chart].height; y++)
            for (int x = 0; x < charts[chart].width; x++)
                pass(chart, x, y);
    }
#pragma omp barrier
}

static void deliver(uint8_t *image, mb_tile tile)
{
    for (int y = tile.top; y < tile.bottom; y++) {
        const uint *from = pixels + y * frames->width;
        uint8_t *to = image + 3 * y * frames->width;
        for (int x = tile.left; x < tile.right; x++)
            for (int channel = 0; channel < 3; channel++)
                to[3 * x + channel] = (uint8_t)(from[x] >> 8 * channel);
    }
}

FUNCTION void over_tiles(const mb_job *job, void (*pass)(int x, int y), bool last)
{
#pragma omp for schedule(dynamic, 16)
    for (int i = 0; i < job->count; i++) {
        mb_tile tile = mb_tile_at(frames, job->tiles ? job->tiles[i] : i);
        for (int y = tile.top; y < tile.bottom; y++)
            for (int x = tile.left; x < tile.right; x++)
                pass(x, y);
        if (last)
            deliver(job->image, tile);
    }
}

void MB_ISA_NAME(mb_run_job)(const mb_job *job)
{
#pragma omp parallel num_threads(job->workers)
    {
        bind_buffers(&job->buffers, job->nodes);
        if (job->kind == MB_JOB_LIGHT_MAP) {
            over_charts(job, trace_texel_pass);
            over_charts(job, smooth_texel_pass);
        } else if (job->kind == MB_JOB_DRAFT) {
            over_tiles(job, draft_probe_pass, false);
            over_tiles(job, draft_refine_pass, true);
        } else {
            over_tiles(job, reference_pass, true);
        }
    }
}
