// Runs the kernel's passes on every core.
#pragma once

#include "base/isa.h"
#include "render/bvh.h"

typedef enum {
    MB_JOB_LIGHT_MAP, // over `count` charts, with a BVH of the fixed primitives
    MB_JOB_DRAFT,     // over `count` of `tiles`
    MB_JOB_REFERENCE, // over the first `count` tiles, with a BVH of everything
} mb_job_kind;

typedef struct {
    mb_job_kind kind;
    mb_buffers buffers;
    const mb_bvh_node *nodes;
    const int *tiles;
    int count;
    uint8_t *image; // takes the finished tiles, three bytes a pixel
    int workers;
} mb_job;

typedef void mb_job_runner(const mb_job *job);
mb_job_runner MB_ISA_VARIANTS(mb_run_job);
