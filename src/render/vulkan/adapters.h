// The Vulkan devices of this computer, and what each can do.
#pragma once

#include <volk.h>

#include "render/device.h"

enum {
    MB_RAY_QUERY_EXTENSIONS = 3
};

// Every device needs the first. The rest are for ray queries.
extern const char *const mb_vk_extensions[1 + MB_RAY_QUERY_EXTENSIONS];

typedef struct mb_adapter {
    VkPhysicalDevice handle;
    VkPhysicalDeviceProperties properties;
    VkPhysicalDeviceMemoryProperties memory;
    const char *lacks; // what the kernel needs and it does not have; NULL if nothing
    bool ray_queries;
    uint32_t queue_family;
    uint32_t group_size;        // invocations: a whole number of subgroups of any size
    VkDeviceSize largest;       // buffer that a shader can bind, bytes
    uint32_t scratch_alignment; // for building acceleration structures, bytes
} mb_adapter;

typedef struct {
    const mb_adapter *items;
    int count;
    const char *why_none; // if there are none
} mb_adapters;

// Looks once for the whole process.
mb_adapters mb_find_adapters(void);
// As mb_device_choose, for any kind but the CPU.
bool mb_choose_among(mb_adapters adapters, mb_device *device, mb_device_kind kind, int width,
                     int height, mb_error *error);
