#include "render/vulkan/memory.h"

// Half of the staging holds this many of the largest upload, and so a whole frame's.
#define UPLOADS_IN_HALF 4
#define LEAST_HALF (1 << 20) // bytes
// No buffer may be empty.
#define LEAST_SIZE 16

#define MAPPABLE (VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT)

// Drivers list the plainest and fastest type first, and every buffer has a local and a mappable
// one.
static uint32_t memory_type(const mb_adapter *adapter, uint32_t allowed,
                            VkMemoryPropertyFlags wanted)
{
    for (uint32_t i = 0; i < adapter->memory.memoryTypeCount; i++)
        if ((allowed >> i & 1) && (adapter->memory.memoryTypes[i].propertyFlags & wanted) == wanted)
            return i;
    return wanted == MAPPABLE ? 0 : memory_type(adapter, allowed, MAPPABLE);
}

static bool create(mb_vk_queue *queue, mb_vk_buffer *buffer, mb_vk_place place)
{
    static const VkMemoryPropertyFlags wanted[] = {
        [MB_VK_LOCAL] = VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT,
        [MB_VK_UPLOAD] = MAPPABLE,
        [MB_VK_DOWNLOAD] = MAPPABLE | VK_MEMORY_PROPERTY_HOST_CACHED_BIT};
    bool addressed = place == MB_VK_LOCAL && queue->ray_queries;
    VkBufferCreateInfo info = {.sType = VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO,
                               .size = buffer->size,
                               .usage = VK_BUFFER_USAGE_TRANSFER_SRC_BIT |
                                        VK_BUFFER_USAGE_TRANSFER_DST_BIT};
    if (place == MB_VK_LOCAL)
        info.usage |= VK_BUFFER_USAGE_STORAGE_BUFFER_BIT | VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT;
    if (addressed)
        info.usage |= VK_BUFFER_USAGE_SHADER_DEVICE_ADDRESS_BIT |
                      VK_BUFFER_USAGE_ACCELERATION_STRUCTURE_STORAGE_BIT_KHR |
                      VK_BUFFER_USAGE_ACCELERATION_STRUCTURE_BUILD_INPUT_READ_ONLY_BIT_KHR;
    VkDevice device = queue->device;
    if (buffer->size > queue->adapter->largest)
        queue->failure = VK_ERROR_OUT_OF_DEVICE_MEMORY;
    if (!mb_vk_make(queue, vkCreateBuffer, &info, &buffer->handle))
        return false;
    VkMemoryRequirements needs;
    vkGetBufferMemoryRequirements(device, buffer->handle, &needs);
    VkMemoryAllocateFlagsInfo address = {.sType = VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_FLAGS_INFO,
                                         .flags = VK_MEMORY_ALLOCATE_DEVICE_ADDRESS_BIT};
    VkMemoryAllocateInfo memory = {
        .sType = VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO,
        .pNext = addressed ? &address : NULL,
        .allocationSize = needs.size,
        .memoryTypeIndex = memory_type(queue->adapter, needs.memoryTypeBits, wanted[place])};
    return mb_vk_make(queue, vkAllocateMemory, &memory, &buffer->memory) &&
           mb_vk_try(queue, vkBindBufferMemory(device, buffer->handle, buffer->memory, 0)) &&
           (place == MB_VK_LOCAL ||
            mb_vk_try(queue, vkMapMemory(device, buffer->memory, 0, VK_WHOLE_SIZE, 0,
                                         (void **)&buffer->mapped)));
}

bool mb_vk_reserve(mb_vk_queue *queue, mb_vk_buffer *buffer, mb_vk_place place, VkDeviceSize size)
{
    if (queue->failure || (buffer->handle && size <= buffer->size))
        return false;
    // What has grown once will grow again, and each time stalls the device.
    size = MAX(size, MIN(2 * buffer->size, queue->adapter->largest));
    mb_vk_finish(queue);
    mb_vk_free(queue, buffer);
    buffer->size = MAX(size, LEAST_SIZE);
    if (!create(queue, buffer, place))
        return false;
    VkCommandBuffer commands = place == MB_VK_LOCAL ? mb_vk_command(queue) : NULL;
    if (commands)
        vkCmdFillBuffer(commands, buffer->handle, 0, VK_WHOLE_SIZE, 0);
    return !queue->failure;
}

void mb_vk_free(mb_vk_queue *queue, mb_vk_buffer *buffer)
{
    if (buffer->handle) {
        vkDestroyBuffer(queue->device, buffer->handle, NULL);
        vkFreeMemory(queue->device, buffer->memory, NULL);
    }
    *buffer = (mb_vk_buffer){0};
}

void mb_vk_upload(mb_vk_queue *queue, mb_vk_staging *staging, const void *data, VkDeviceSize size,
                  const mb_vk_buffer *to, VkDeviceSize offset)
{
    staging->room = MAX(staging->room, MAX(UPLOADS_IN_HALF * size, LEAST_HALF));
    mb_vk_buffer *half = &staging->halves[staging->half];
    if (staging->used + size > half->size) {
        staging->half = !staging->half;
        staging->used = 0;
        half = &staging->halves[staging->half];
        mb_vk_wait(queue, half->ticket);
        mb_vk_reserve(queue, half, MB_VK_UPLOAD, staging->room);
    }
    VkCommandBuffer commands = size > 0 && half->mapped ? mb_vk_command(queue) : NULL;
    if (!commands)
        return;
    memcpy(half->mapped + staging->used, data, size);
    vkCmdCopyBuffer(commands, half->handle, to->handle, 1,
                    &(VkBufferCopy){staging->used, offset, size});
    half->ticket = queue->ticket;
    staging->used += size;
}

void mb_vk_download(mb_vk_queue *queue, const mb_vk_buffer *from, mb_vk_buffer *to)
{
    mb_vk_reserve(queue, to, MB_VK_DOWNLOAD, from->size);
    VkCommandBuffer commands = mb_vk_command(queue);
    if (!commands)
        return;
    vkCmdCopyBuffer(commands, from->handle, to->handle, 1, &(VkBufferCopy){.size = from->size});
    to->ticket = queue->ticket;
    mb_vk_submit(queue);
}
