// The kernel as a compute shader: a pipeline for each pass, and the one set of what they bind.
#pragma once

#include "render/buffers.h"
#include "render/vulkan/bindings.h"
#include "render/vulkan/memory.h"

typedef struct {
    int bounce; // BOUNCE_*: what the other kinds need is compiled out
    VkShaderModule tracing, rayless;
    VkDescriptorSetLayout set_layout;
    VkDescriptorPool pool;
    VkDescriptorSet set;
    VkPipelineLayout layout;
    VkPipeline pipelines[PASS_DEVELOP + 1]; // each is compiled when it is first needed
} mb_vk_shader;

void mb_vk_shader_create(mb_vk_queue *queue, mb_vk_shader *shader, int bounce);
void mb_vk_shader_destroy(mb_vk_queue *queue, mb_vk_shader *shader);

// No dispatch may be on its way, as is so when a buffer has just been replaced.
void mb_vk_bind_buffer(mb_vk_queue *queue, mb_vk_shader *shader, int binding, VkBuffer buffer);
void mb_vk_bind_structure(mb_vk_queue *queue, mb_vk_shader *shader,
                          VkAccelerationStructureKHR structure);

// Submits one dispatch.
void mb_vk_dispatch(mb_vk_queue *queue, mb_vk_shader *shader, int pass, Batch batch);
