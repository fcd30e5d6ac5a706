// Buffers, and copies between them and the host.
#pragma once

#include "render/vulkan/queue.h"

typedef enum {
    MB_VK_LOCAL,    // for shaders and acceleration structures
    MB_VK_UPLOAD,   // mapped, for the host to write
    MB_VK_DOWNLOAD, // mapped, for the host to read
} mb_vk_place;

// Starts zeroed.
typedef struct {
    VkBuffer handle;
    VkDeviceMemory memory;
    VkDeviceSize size; // bytes
    char *mapped;
    mb_ticket ticket; // of the last copy to or from a mapped one
} mb_vk_buffer;

// The host fills one half while the device reads the other. Starts zeroed.
typedef struct {
    mb_vk_buffer halves[2];
    int half;
    VkDeviceSize used; // of that half, bytes
    VkDeviceSize room; // that each half should have, bytes
} mb_vk_staging;

// If the buffer is too small, waits for the device, replaces it and is true. A new local one is
// filled with zeros.
bool mb_vk_reserve(mb_vk_queue *queue, mb_vk_buffer *buffer, mb_vk_place place, VkDeviceSize size);
void mb_vk_free(mb_vk_queue *queue, mb_vk_buffer *buffer);

// Queues a copy into a buffer that has room. `data` is not needed afterward.
void mb_vk_upload(mb_vk_queue *queue, mb_vk_staging *staging, const void *data, VkDeviceSize size,
                  const mb_vk_buffer *to, VkDeviceSize offset);
// Starts a copy of a whole buffer. It is in `to->mapped` after a wait for `to->ticket`.
void mb_vk_download(mb_vk_queue *queue, const mb_vk_buffer *from, mb_vk_buffer *to);
