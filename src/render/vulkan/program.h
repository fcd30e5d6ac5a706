// The kernel as a compute shader: a pipeline for each pass, and the layout of what they bind.
#pragma once

#include "render/buffers.h"
#include "render/vulkan/adapters.h"
#include "render/vulkan/bindings.h"

typedef struct {
    VkDevice device;
    bool ray_queries;
    VkShaderModule tracing, rayless;
    VkDescriptorSetLayout set_layout;
    VkPipelineLayout layout;
    VkPipeline pipelines[BOUNCE_TRACED + 1][PASS_DEVELOP + 1];
} mb_vk_program;

VkResult mb_vk_program_create(mb_vk_program *program, VkDevice device, bool ray_queries);
void mb_vk_program_destroy(mb_vk_program *program);

VkDescriptorType mb_vk_binding_type(const mb_vk_program *program, int binding);
// Compiles it if this is its first use. What other kinds of bounce need is left out.
VkResult mb_vk_program_pipeline(mb_vk_program *program, int bounce, int pass, VkPipeline *pipeline);
