// Runs the kernel's passes on every core.
#pragma once

#include "base/isa.h"
#include "render/bvh.h"

typedef struct {
    int pass; // PASS_*
    mb_buffers buffers;
    const mb_bvh_node *nodes;
    const int *items; // patches or tiles; NULL for the first `count`
    int count;
    uint8_t *image; // takes the developed tiles, three bytes a pixel
    int workers;
} mb_job;

typedef void mb_job_runner(const mb_job *job);
mb_job_runner MB_ISA_VARIANTS(mb_run_job);
