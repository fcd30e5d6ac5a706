#include "render/vulkan/queue.h"

static bool create_device(mb_vk_queue *queue)
{
    VkPhysicalDeviceBufferDeviceAddressFeatures addresses = {
        .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_BUFFER_DEVICE_ADDRESS_FEATURES,
        .bufferDeviceAddress = VK_TRUE};
    VkPhysicalDeviceAccelerationStructureFeaturesKHR structures = {
        .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_ACCELERATION_STRUCTURE_FEATURES_KHR,
        .pNext = &addresses,
        .accelerationStructure = VK_TRUE};
    VkPhysicalDeviceRayQueryFeaturesKHR queries = {
        .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_RAY_QUERY_FEATURES_KHR,
        .pNext = &structures,
        .rayQuery = VK_TRUE};
    VkPhysicalDeviceSubgroupSizeControlFeatures subgroups = {
        .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_SUBGROUP_SIZE_CONTROL_FEATURES,
        .pNext = queue->ray_queries ? &queries : NULL,
        .subgroupSizeControl = VK_TRUE,
        .computeFullSubgroups = VK_TRUE};
    VkDeviceQueueCreateInfo one_queue = {.sType = VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO,
                                         .queueFamilyIndex = queue->adapter->queue_family,
                                         .queueCount = 1,
                                         .pQueuePriorities = &(float){0.5f}};
    VkDeviceCreateInfo info = {.sType = VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO,
                               .pNext = &subgroups,
                               .queueCreateInfoCount = 1,
                               .pQueueCreateInfos = &one_queue,
                               .enabledExtensionCount =
                                   queue->ray_queries ? 1 + MB_RAY_QUERY_EXTENSIONS : 1,
                               .ppEnabledExtensionNames = mb_vk_extensions};
    return mb_vk_try(queue, vkCreateDevice(queue->adapter->handle, &info, NULL, &queue->device));
}

void mb_vk_open(mb_vk_queue *queue, mb_device device)
{
    *queue = (mb_vk_queue){device.adapter, .ray_queries = device.kind == MB_DEVICE_RAYQUERY};
    if (!create_device(queue))
        return;
    vkGetDeviceQueue(queue->device, queue->adapter->queue_family, 0, &queue->queue);
    VkCommandPoolCreateInfo pool = {.sType = VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO,
                                    .flags = VK_COMMAND_POOL_CREATE_RESET_COMMAND_BUFFER_BIT,
                                    .queueFamilyIndex = queue->adapter->queue_family};
    (void)mb_vk_try(queue, vkCreateCommandPool(queue->device, &pool, NULL, &queue->pool));
}

void mb_vk_close(mb_vk_queue *queue)
{
    if (!queue->device)
        return;
    for (int i = 0; i < MB_VK_IN_FLIGHT; i++)
        vkDestroyFence(queue->device, queue->fences[i], NULL);
    vkDestroyCommandPool(queue->device, queue->pool, NULL);
    vkDestroyDevice(queue->device, NULL);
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
           mb_vk_try(queue, vkCreateFence(device, &unsignalled, NULL, fence));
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
    (void)(mb_vk_try(queue, vkEndCommandBuffer(queue->commands[slot])) &&
           mb_vk_try(queue, vkQueueSubmit(queue->queue, 1, &info, queue->fences[slot])));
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
    mb_vk_submit(queue);
    VkResult result = queue->device ? vkDeviceWaitIdle(queue->device) : VK_SUCCESS;
    (void)mb_vk_try(queue, result);
}
