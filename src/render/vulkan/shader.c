#include "render/vulkan/shader.h"

#include "base/array.h"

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

static VkDescriptorType type_of(const mb_vk_queue *queue, int binding)
{
    if (binding == BINDING_SCENE && queue->ray_queries)
        return VK_DESCRIPTOR_TYPE_ACCELERATION_STRUCTURE_KHR;
    return binding == BINDING_FRAME ? VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER
                                    : VK_DESCRIPTOR_TYPE_STORAGE_BUFFER;
}

static bool create_set(mb_vk_queue *queue, mb_vk_shader *shader)
{
    VkDescriptorSetLayoutBinding bindings[BINDING_COUNT];
    VkDescriptorPoolSize sizes[BINDING_COUNT];
    for (int i = 0; i < BINDING_COUNT; i++) {
        VkDescriptorType type = type_of(queue, i);
        bindings[i] = (VkDescriptorSetLayoutBinding){i, type, 1, VK_SHADER_STAGE_COMPUTE_BIT, NULL};
        sizes[i] = (VkDescriptorPoolSize){type, 1};
    }
    VkDescriptorSetLayoutCreateInfo layout = {
        .sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO,
        .bindingCount = BINDING_COUNT,
        .pBindings = bindings};
    VkDescriptorPoolCreateInfo pool = {.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO,
                                       .maxSets = 1,
                                       .poolSizeCount = BINDING_COUNT,
                                       .pPoolSizes = sizes};
    VkDevice device = queue->device;
    if (!mb_vk_try(queue,
                   vkCreateDescriptorSetLayout(device, &layout, NULL, &shader->set_layout)) ||
        !mb_vk_try(queue, vkCreateDescriptorPool(device, &pool, NULL, &shader->pool)))
        return false;
    VkDescriptorSetAllocateInfo set = {.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO,
                                       .descriptorPool = shader->pool,
                                       .descriptorSetCount = 1,
                                       .pSetLayouts = &shader->set_layout};
    return mb_vk_try(queue, vkAllocateDescriptorSets(device, &set, &shader->set));
}

static void create_module(mb_vk_queue *queue, const uint32_t *code, size_t bytes,
                          VkShaderModule *module)
{
    VkShaderModuleCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO, .codeSize = bytes, .pCode = code};
    (void)mb_vk_try(queue, vkCreateShaderModule(queue->device, &info, NULL, module));
}

void mb_vk_shader_create(mb_vk_queue *queue, mb_vk_shader *shader, int bounce)
{
    *shader = (mb_vk_shader){.bounce = bounce};
    VkPushConstantRange batch = {VK_SHADER_STAGE_COMPUTE_BIT, 0, sizeof(Batch)};
    VkPipelineLayoutCreateInfo layout = {.sType = VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO,
                                         .setLayoutCount = 1,
                                         .pSetLayouts = &shader->set_layout,
                                         .pushConstantRangeCount = 1,
                                         .pPushConstantRanges = &batch};
    if (create_set(queue, shader))
        (void)mb_vk_try(queue,
                        vkCreatePipelineLayout(queue->device, &layout, NULL, &shader->layout));
    create_module(queue, rayless, sizeof rayless, &shader->rayless);
    if (queue->ray_queries)
        create_module(queue, with_ray_queries, sizeof with_ray_queries, &shader->tracing);
    else
        create_module(queue, over_bvh, sizeof over_bvh, &shader->tracing);
}

void mb_vk_shader_destroy(mb_vk_queue *queue, mb_vk_shader *shader)
{
    if (!queue->device)
        return;
    for (int pass = 0; pass < MB_COUNT(shader->pipelines); pass++)
        vkDestroyPipeline(queue->device, shader->pipelines[pass], NULL);
    vkDestroyShaderModule(queue->device, shader->tracing, NULL);
    vkDestroyShaderModule(queue->device, shader->rayless, NULL);
    vkDestroyPipelineLayout(queue->device, shader->layout, NULL);
    vkDestroyDescriptorPool(queue->device, shader->pool, NULL);
    vkDestroyDescriptorSetLayout(queue->device, shader->set_layout, NULL);
}

static void write_set(mb_vk_queue *queue, mb_vk_shader *shader, VkWriteDescriptorSet write)
{
    write.sType = VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET;
    write.dstSet = shader->set;
    write.descriptorCount = 1;
    write.descriptorType = type_of(queue, (int)write.dstBinding);
    if (!queue->failure)
        vkUpdateDescriptorSets(queue->device, 1, &write, 0, NULL);
}

void mb_vk_bind_buffer(mb_vk_queue *queue, mb_vk_shader *shader, int binding, VkBuffer buffer)
{
    VkDescriptorBufferInfo whole = {buffer, 0, VK_WHOLE_SIZE};
    write_set(queue, shader, (VkWriteDescriptorSet){.dstBinding = binding, .pBufferInfo = &whole});
}

void mb_vk_bind_structure(mb_vk_queue *queue, mb_vk_shader *shader,
                          VkAccelerationStructureKHR structure)
{
    VkWriteDescriptorSetAccelerationStructureKHR one = {
        .sType = VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET_ACCELERATION_STRUCTURE_KHR,
        .accelerationStructureCount = 1,
        .pAccelerationStructures = &structure};
    write_set(queue, shader, (VkWriteDescriptorSet){.pNext = &one, .dstBinding = BINDING_SCENE});
}

static void compile(mb_vk_queue *queue, mb_vk_shader *shader, int pass)
{
    const uint32_t constants[] = {pass, queue->adapter->group_size, shader->bounce};
    const VkSpecializationMapEntry entries[] = {{0, 0, 4}, {1, 4, 4}, {2, 8, 4}};
    VkSpecializationInfo choices = {MB_COUNT(entries), entries, sizeof constants, constants};
    VkComputePipelineCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_COMPUTE_PIPELINE_CREATE_INFO,
        .stage = {.sType = VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO,
                  .flags = VK_PIPELINE_SHADER_STAGE_CREATE_ALLOW_VARYING_SUBGROUP_SIZE_BIT |
                           VK_PIPELINE_SHADER_STAGE_CREATE_REQUIRE_FULL_SUBGROUPS_BIT,
                  .stage = VK_SHADER_STAGE_COMPUTE_BIT,
                  .module = IS_RAYLESS(pass) ? shader->rayless : shader->tracing,
                  .pName = "main",
                  .pSpecializationInfo = &choices},
        .layout = shader->layout};
    (void)mb_vk_try(queue, vkCreateComputePipelines(queue->device, VK_NULL_HANDLE, 1, &info, NULL,
                                                    &shader->pipelines[pass]));
}

void mb_vk_dispatch(mb_vk_queue *queue, mb_vk_shader *shader, int pass, Batch batch)
{
    if (!shader->pipelines[pass])
        compile(queue, shader, pass);
    VkCommandBuffer commands = mb_vk_command(queue);
    if (!commands)
        return;
    vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_COMPUTE, shader->pipelines[pass]);
    vkCmdBindDescriptorSets(commands, VK_PIPELINE_BIND_POINT_COMPUTE, shader->layout, 0, 1,
                            &shader->set, 0, NULL);
    vkCmdPushConstants(commands, shader->layout, VK_SHADER_STAGE_COMPUTE_BIT, 0, sizeof batch,
                       &batch);
    uint32_t invocations = batch.count * BLOCKS_IN_ITEM(pass) * BLOCK_LANES;
    uint32_t group_size = queue->adapter->group_size;
    vkCmdDispatch(commands, (invocations + group_size - 1) / group_size, 1, 1);
    mb_vk_submit(queue);
}
