#include "render/vulkan/program.h"

#include "base/array.h"
#include "render/vulkan/gpu.h"

_Static_assert(MB_SLOT_frames == BINDING_FRAME, "see passes.comp");

// The build compiles kernel/passes.comp into these.
static const uint32_t rayless[] = {
#include "passes_rayless.inc"
};
static const uint32_t over_bvh[] = {
#include "passes_bvh.inc"
};
static const uint32_t with_ray_queries[] = {
#include "passes_ray_query.inc"
};

VkDescriptorType mb_vk_binding_type(const mb_vk_program *program, int binding)
{
    if (binding == BINDING_SCENE && program->ray_queries)
        return VK_DESCRIPTOR_TYPE_ACCELERATION_STRUCTURE_KHR;
    return binding == BINDING_FRAME    ? VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER
           : binding == MB_SLOT_planes ? VK_DESCRIPTOR_TYPE_STORAGE_BUFFER_DYNAMIC
                                       : VK_DESCRIPTOR_TYPE_STORAGE_BUFFER;
}

static VkResult create_layout(mb_vk_program *program)
{
    VkDescriptorSetLayoutBinding bindings[BINDING_COUNT];
    for (int i = 0; i < BINDING_COUNT; i++)
        bindings[i] = (VkDescriptorSetLayoutBinding){i, mb_vk_binding_type(program, i), 1,
                                                     VK_SHADER_STAGE_COMPUTE_BIT, NULL};
    VkDescriptorSetLayoutCreateInfo set = {.sType =
                                               VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO,
                                           .bindingCount = BINDING_COUNT,
                                           .pBindings = bindings};
    VkPushConstantRange batch = {VK_SHADER_STAGE_COMPUTE_BIT, 0, sizeof(Batch)};
    VkPipelineLayoutCreateInfo layout = {.sType = VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO,
                                         .setLayoutCount = 1,
                                         .pSetLayouts = &program->set_layout,
                                         .pushConstantRangeCount = 1,
                                         .pPushConstantRanges = &batch};
    VkResult result =
        mb_vk_create(vkCreateDescriptorSetLayout, program->device, &set, &program->set_layout);
    return result
               ? result
               : mb_vk_create(vkCreatePipelineLayout, program->device, &layout, &program->layout);
}

static VkResult create_module(VkDevice device, const uint32_t *code, size_t bytes,
                              VkShaderModule *module)
{
    VkShaderModuleCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO, .codeSize = bytes, .pCode = code};
    return mb_vk_create(vkCreateShaderModule, device, &info, module);
}

VkResult mb_vk_program_create(mb_vk_program *program, VkDevice device, bool ray_queries)
{
    *program = (mb_vk_program){device, .ray_queries = ray_queries};
    VkResult result = create_layout(program);
    if (!result)
        result = create_module(device, rayless, sizeof rayless, &program->rayless);
    if (result)
        return result;
    return ray_queries
               ? create_module(device, with_ray_queries, sizeof with_ray_queries, &program->tracing)
               : create_module(device, over_bvh, sizeof over_bvh, &program->tracing);
}

void mb_vk_program_destroy(mb_vk_program *program)
{
    if (!program->device)
        return;
    for (int bounce = 0; bounce < MB_COUNT(program->pipelines); bounce++)
        for (int pass = 0; pass < MB_COUNT(program->pipelines[0]); pass++)
            vkDestroyPipeline(program->device, program->pipelines[bounce][pass], NULL);
    vkDestroyShaderModule(program->device, program->tracing, NULL);
    vkDestroyShaderModule(program->device, program->rayless, NULL);
    vkDestroyPipelineLayout(program->device, program->layout, NULL);
    vkDestroyDescriptorSetLayout(program->device, program->set_layout, NULL);
}

VkResult mb_vk_program_pipeline(mb_vk_program *program, int bounce, int pass, VkPipeline *pipeline)
{
    const uint32_t constants[] = {pass, GROUP_SIZE(pass), bounce};
    const VkSpecializationMapEntry entries[] = {{0, 0, 4}, {1, 4, 4}, {2, 8, 4}};
    VkSpecializationInfo choices = {MB_COUNT(entries), entries, sizeof constants, constants};
    VkComputePipelineCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_COMPUTE_PIPELINE_CREATE_INFO,
        .stage = {.sType = VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO,
                  .stage = VK_SHADER_STAGE_COMPUTE_BIT,
                  .module = IS_RAYLESS(pass) ? program->rayless : program->tracing,
                  .pName = "main",
                  .pSpecializationInfo = &choices},
        .layout = program->layout};
    VkPipeline *kept = &program->pipelines[bounce][pass];
    VkResult result =
        *kept ? VK_SUCCESS
              : vkCreateComputePipelines(program->device, VK_NULL_HANDLE, 1, &info, NULL, kept);
    *pipeline = *kept;
    return result;
}
