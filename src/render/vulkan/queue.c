#include "render/vulkan/queue.h"

void mb_vk_queue_create(mb_vk_queue *queue, mb_device device)
{
    *queue = (mb_vk_queue){device.adapter, .ray_queries = device.kind == MB_DEVICE_RAYQUERY};
    if (!mb_vk_try(queue, mb_vk_hold(device, &queue->opened)))
        return;
    queue->device = queue->opened->device;
    VkCommandPoolCreateInfo pool = {.sType = VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO,
                                    .flags = VK_COMMAND_POOL_CREATE_RESET_COMMAND_BUFFER_BIT,
                                    .queueFamilyIndex = queue->adapter->queue_family};
    (void)mb_vk_make(queue, vkCreateCommandPool, &pool, &queue->pool);
}

void mb_vk_queue_destroy(mb_vk_queue *queue)
{
    if (!queue->opened)
        return;
    for (int i = 0; i < MB_VK_IN_FLIGHT; i++)
        vkDestroyFence(queue->device, queue->fences[i], NULL);
    vkDestroyCommandPool(queue->device, queue->pool, NULL);
    mb_vk_release(queue->opened);
}

bool mb_vk_check(const mb_vk_queue *queue, mb_error *error)
{
    const char *name = queue->adapter->properties.deviceName;
    switch (queue->failure) {
    case VK_SUCCESS:
        return true;
    case VK_ERROR_OUT_OF_HOST_MEMORY:
        return mb_out_of_memory(error);
    case VK_ERROR_OUT_OF_DEVICE_MEMORY:
        return mb_fail(error, MB_FAILED,
                       "%s ran out of memory; use a smaller --size, or --device cpu", name);
    case VK_ERROR_DEVICE_LOST:
        return mb_fail(error, MB_FAILED,
                       "%s was lost, as when its driver resets; run the command again, or with "
                       "--device cpu",
                       name);
    default:
        return mb_fail(error, MB_FAILED, "%s failed with VkResult %d; use --device cpu", name,
                       queue->failure);
    }
}

static void barrier(VkCommandBuffer commands, VkPipelineStageFlags stage, VkAccessFlags access)
{
    VkMemoryBarrier memory = {.sType = VK_STRUCTURE_TYPE_MEMORY_BARRIER,
                              .srcAccessMask = VK_ACCESS_MEMORY_WRITE_BIT,
                              .dstAccessMask = access};
    vkCmdPipelineBarrier(commands, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT, stage, 0, 1, &memory, 0,
                         NULL, 0, NULL);
}

// Makes a slot's command buffer and fence, or waits until they are free again.
static bool take_slot(mb_vk_queue *queue, int slot)
{
    VkDevice device = queue->device;
    VkFence *fence = &queue->fences[slot];
    if (*fence)
        return mb_vk_try(queue, vkWaitForFences(device, 1, fence, VK_TRUE, UINT64_MAX)) &&
               mb_vk_try(queue, vkResetFences(device, 1, fence));
    VkCommandBufferAllocateInfo commands = {.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO,
                                            .commandPool = queue->pool,
                                            .commandBufferCount = 1};
    VkFenceCreateInfo unsignalled = {.sType = VK_STRUCTURE_TYPE_FENCE_CREATE_INFO};
    return mb_vk_try(queue, vkAllocateCommandBuffers(device, &commands, &queue->commands[slot])) &&
           mb_vk_make(queue, vkCreateFence, &unsignalled, fence);
}

VkCommandBuffer mb_vk_command(mb_vk_queue *queue)
{
    if (!queue->recording) {
        int slot = ++queue->ticket % MB_VK_IN_FLIGHT;
        VkCommandBufferBeginInfo once = {.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO,
                                         .flags = VK_COMMAND_BUFFER_USAGE_ONE_TIME_SUBMIT_BIT};
        queue->recording = take_slot(queue, slot) &&
                           mb_vk_try(queue, vkBeginCommandBuffer(queue->commands[slot], &once));
    }
    if (queue->failure)
        return NULL;
    VkCommandBuffer commands = queue->commands[queue->ticket % MB_VK_IN_FLIGHT];
    barrier(commands, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT,
            VK_ACCESS_MEMORY_READ_BIT | VK_ACCESS_MEMORY_WRITE_BIT);
    return commands;
}

void mb_vk_submit(mb_vk_queue *queue)
{
    if (!queue->recording || queue->failure)
        return;
    queue->recording = false;
    int slot = queue->ticket % MB_VK_IN_FLIGHT;
    // A fence alone does not show the device's writes to the host.
    barrier(queue->commands[slot], VK_PIPELINE_STAGE_HOST_BIT, VK_ACCESS_HOST_READ_BIT);
    VkSubmitInfo info = {.sType = VK_STRUCTURE_TYPE_SUBMIT_INFO,
                         .commandBufferCount = 1,
                         .pCommandBuffers = &queue->commands[slot]};
    g_mutex_lock(&queue->opened->lock);
    (void)(mb_vk_try(queue, vkEndCommandBuffer(queue->commands[slot])) &&
           mb_vk_try(queue, vkQueueSubmit(queue->opened->queue, 1, &info, queue->fences[slot])));
    g_mutex_unlock(&queue->opened->lock);
}

void mb_vk_wait(mb_vk_queue *queue, mb_ticket ticket)
{
    if (ticket == queue->ticket)
        mb_vk_submit(queue);
    // An older one was waited for when its slot was taken again.
    if (ticket > 0 && ticket + MB_VK_IN_FLIGHT > queue->ticket)
        (void)mb_vk_try(queue,
                        vkWaitForFences(queue->device, 1, &queue->fences[ticket % MB_VK_IN_FLIGHT],
                                        VK_TRUE, UINT64_MAX));
}

void mb_vk_finish(mb_vk_queue *queue)
{
    if (!queue->opened)
        return;
    mb_vk_submit(queue);
    g_mutex_lock(&queue->opened->lock);
    VkResult result = vkQueueWaitIdle(queue->opened->queue);
    g_mutex_unlock(&queue->opened->lock);
    (void)mb_vk_try(queue, result);
}
