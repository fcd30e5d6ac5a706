#include "render/vulkan/dispatch.h"

void mb_vk_set_create(mb_vk_queue *queue, mb_vk_set *set)
{
    *set = (mb_vk_set){0};
    if (queue->failure)
        return;
    const mb_vk_program *program = &queue->opened->program;
    VkDescriptorPoolSize sizes[BINDING_COUNT];
    for (int i = 0; i < BINDING_COUNT; i++)
        sizes[i] = (VkDescriptorPoolSize){mb_vk_binding_type(program, i), 1};
    VkDescriptorPoolCreateInfo pool = {.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO,
                                       .maxSets = 1,
                                       .poolSizeCount = BINDING_COUNT,
                                       .pPoolSizes = sizes};
    if (!mb_vk_make(queue, vkCreateDescriptorPool, &pool, &set->pool))
        return;
    VkDescriptorSetAllocateInfo one = {.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO,
                                       .descriptorPool = set->pool,
                                       .descriptorSetCount = 1,
                                       .pSetLayouts = &program->set_layout};
    (void)mb_vk_try(queue, vkAllocateDescriptorSets(queue->device, &one, &set->handle));
}

void mb_vk_set_destroy(mb_vk_queue *queue, mb_vk_set *set)
{
    if (set->pool)
        vkDestroyDescriptorPool(queue->device, set->pool, NULL);
}

static void write_set(mb_vk_queue *queue, mb_vk_set *set, VkWriteDescriptorSet write)
{
    if (queue->failure)
        return;
    write.sType = VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET;
    write.dstSet = set->handle;
    write.descriptorCount = 1;
    write.descriptorType = mb_vk_binding_type(&queue->opened->program, (int)write.dstBinding);
    vkUpdateDescriptorSets(queue->device, 1, &write, 0, NULL);
}

void mb_vk_bind_buffer(mb_vk_queue *queue, mb_vk_set *set, int binding, const mb_vk_buffer *buffer)
{
    VkDescriptorBufferInfo seen = {buffer->handle, 0, MIN(buffer->size, queue->adapter->range)};
    write_set(queue, set, (VkWriteDescriptorSet){.dstBinding = binding, .pBufferInfo = &seen});
}

void mb_vk_bind_structure(mb_vk_queue *queue, mb_vk_set *set, VkAccelerationStructureKHR structure)
{
    VkWriteDescriptorSetAccelerationStructureKHR one = {
        .sType = VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET_ACCELERATION_STRUCTURE_KHR,
        .accelerationStructureCount = 1,
        .pAccelerationStructures = &structure};
    write_set(queue, set, (VkWriteDescriptorSet){.pNext = &one, .dstBinding = BINDING_SCENE});
}

void mb_vk_dispatch(mb_vk_queue *queue, const mb_vk_set *set, int bounce, int pass, Batch batch)
{
    if (queue->failure)
        return;
    mb_vk_program *program = &queue->opened->program;
    VkPipeline pipeline;
    g_mutex_lock(&queue->opened->lock);
    queue->failure = mb_vk_program_pipeline(program, bounce, pass, &pipeline);
    g_mutex_unlock(&queue->opened->lock);
    VkCommandBuffer commands = mb_vk_command(queue);
    if (!commands)
        return;
    uint32_t window = batch.window * sizeof(float);
    vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_COMPUTE, pipeline);
    vkCmdBindDescriptorSets(commands, VK_PIPELINE_BIND_POINT_COMPUTE, program->layout, 0, 1,
                            &set->handle, 1, &window);
    vkCmdPushConstants(commands, program->layout, VK_SHADER_STAGE_COMPUTE_BIT, 0, sizeof batch,
                       &batch);
    vkCmdDispatch(commands, (batch.count + ITEMS_IN_GROUP(pass) - 1) / ITEMS_IN_GROUP(pass), 1, 1);
    mb_vk_submit(queue);
}
