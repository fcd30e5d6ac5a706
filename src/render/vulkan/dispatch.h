// What one renderer's passes bind, and their dispatch.
#pragma once

#include "render/vulkan/memory.h"

typedef struct {
    VkDescriptorPool pool;
    VkDescriptorSet handle;
} mb_vk_set;

void mb_vk_set_create(mb_vk_queue *queue, mb_vk_set *set);
void mb_vk_set_destroy(mb_vk_queue *queue, mb_vk_set *set);

// No dispatch may be on its way, as is so when a buffer has just been replaced. Of a buffer that is
// longer than the device's range, a dispatch sees only so much.
void mb_vk_bind_buffer(mb_vk_queue *queue, mb_vk_set *set, int binding, const mb_vk_buffer *buffer);
void mb_vk_bind_structure(mb_vk_queue *queue, mb_vk_set *set, VkAccelerationStructureKHR structure);

// Submits one dispatch.
void mb_vk_dispatch(mb_vk_queue *queue, const mb_vk_set *set, int bounce, int pass, Batch batch);
