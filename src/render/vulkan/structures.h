// What ray queries search: one unit box, with an instance of it around each opaque primitive for
// the whole exposure.
#pragma once

#include "render/primitive.h"
#include "render/vulkan/dispatch.h"

typedef struct {
    VkAccelerationStructureKHR handle;
    mb_vk_buffer storage, input, scratch;
} mb_vk_structure;

// Starts zeroed.
typedef struct {
    mb_vk_structure box, top;
} mb_vk_structures;

// Queues the building of the top level, and binds it.
void mb_vk_structures_build(mb_vk_queue *queue, mb_vk_staging *staging, mb_vk_set *set,
                            mb_vk_structures *structures, const mb_primitives *list);
void mb_vk_structures_destroy(mb_vk_queue *queue, mb_vk_structures *structures);
