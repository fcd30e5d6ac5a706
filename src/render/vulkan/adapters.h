// The Vulkan devices of this computer, and what each can do.
#pragma once

#include <volk.h>

#include "render/device.h"

// No device asks more of a binding's offset, in bytes.
#define MB_VK_ALIGNMENT 256

static inline VkDeviceSize mb_vk_aligned(VkDeviceSize size)
{
    return (size + MB_VK_ALIGNMENT - 1) / MB_VK_ALIGNMENT * MB_VK_ALIGNMENT;
}

// Calls a function that creates one object. Where it fails, it may leave anything as the handle.
#define mb_vk_create(create, parent, info, handle)                      \
    __extension__({                                                     \
        VkResult result_ = create(parent, info, NULL, handle);          \
        *(handle) = result_ == VK_SUCCESS ? *(handle) : VK_NULL_HANDLE; \
        result_;                                                        \
    })

extern const char *const mb_ray_query_extensions[3];

typedef struct mb_adapter {
    VkPhysicalDevice handle;
    VkPhysicalDeviceProperties properties;
    VkPhysicalDeviceMemoryProperties memory;
    const char *lacks; // what the kernel needs and it does not have; NULL if nothing
    bool ray_queries;
    uint32_t compute_units; // 0 if the driver does not say, as only AMD's do
    uint32_t queue_family;
    VkDeviceSize own_memory;    // bytes in its largest local heap
    VkDeviceSize largest;       // buffer, bytes
    VkDeviceSize range;         // how much of a buffer a shader can bind, bytes; aligned
    uint32_t scratch_alignment; // for building acceleration structures, bytes
} mb_adapter;

typedef struct {
    const mb_adapter *items;
    int count;
    int cpu_threads;      // that they compete with
    const char *why_none; // if there are none
} mb_adapters;

// Looks once for the whole process.
mb_adapters mb_find_adapters(void);
// As mb_device_choose, for any kind but the CPU.
bool mb_choose_among(mb_adapters adapters, mb_device *device, mb_device_kind kind, int width,
                     int height, mb_error *error);
