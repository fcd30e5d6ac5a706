// Picks the device to trace on.
#include <glib.h>

#include "render/tile.h"
#include "render/vulkan/adapters.h"

#define MANY_THREADS 16
#define FEW_COMPUTE_UNITS 4

const char *const mb_device_kinds[] = {[MB_DEVICE_CPU] = "cpu",
                                       [MB_DEVICE_VULKAN] = "vulkan",
                                       [MB_DEVICE_RAYQUERY] = "vulkan-rayquery",
                                       [MB_DEVICE_AUTO] = "auto",
                                       NULL};

// 0 for a software driver.
static int class_of(const mb_adapter *adapter)
{
    switch (adapter->properties.deviceType) {
    case VK_PHYSICAL_DEVICE_TYPE_DISCRETE_GPU:
        return 3;
    case VK_PHYSICAL_DEVICE_TYPE_INTEGRATED_GPU:
        return 2;
    case VK_PHYSICAL_DEVICE_TYPE_VIRTUAL_GPU:
        return 1;
    default:
        return 0;
    }
}

// Vulkan does not tell speed, so memory stands in for it, and counts double with ray queries.
static bool is_faster(const mb_adapter *a, const mb_adapter *b)
{
    if (class_of(a) != class_of(b))
        return class_of(a) > class_of(b);
    return a->own_memory << a->ray_queries > b->own_memory << b->ray_queries;
}

// Large processors come with graphics that are only meant to drive a display.
static bool is_outrun(const mb_adapter *adapter, int cpu_threads)
{
    bool small = adapter->compute_units ? adapter->compute_units <= FEW_COMPUTE_UNITS
                                        : !adapter->ray_queries;
    return adapter->properties.deviceType == VK_PHYSICAL_DEVICE_TYPE_INTEGRATED_GPU && small &&
           cpu_threads >= MANY_THREADS;
}

static const char *lack_of(const mb_adapter *adapter, mb_device_kind kind, VkDeviceSize planes)
{
    if (adapter->lacks)
        return adapter->lacks;
    if (kind == MB_DEVICE_RAYQUERY && !adapter->ray_queries)
        return "ray queries (VK_KHR_ray_query), which --device vulkan does without";
    // The planes are most of what a frame needs, and the desktop needs some too.
    if (planes > adapter->largest || 2 * planes > adapter->own_memory)
        return "room for a frame of this size";
    return NULL;
}

bool mb_choose_among(mb_adapters adapters, mb_device *device, mb_device_kind kind, int width,
                     int height, mb_error *error)
{
    Frame frame = mb_blank_frame(width, height);
    // A software driver serves only when it is asked for and there is no GPU at all.
    bool gpus_only = kind == MB_DEVICE_AUTO;
    for (int i = 0; i < adapters.count; i++)
        gpus_only |= class_of(&adapters.items[i]) > 0;
    const mb_adapter *best = NULL;
    g_autoptr(GString) lacks = g_string_new(NULL);
    for (int i = 0; i < adapters.count; i++) {
        const mb_adapter *adapter = &adapters.items[i];
        if ((gpus_only && class_of(adapter) == 0) ||
            (kind == MB_DEVICE_AUTO && is_outrun(adapter, adapters.cpu_threads)))
            continue;
        const char *lack = lack_of(adapter, kind, mb_plane_floats(&frame) * sizeof(float));
        if (lack)
            g_string_append_printf(lacks, "%s%s lacks %s", lacks->len ? "; " : "",
                                   adapter->properties.deviceName, lack);
        else if (!best || is_faster(adapter, best))
            best = adapter;
    }
    if (kind == MB_DEVICE_AUTO)
        kind = !best ? MB_DEVICE_CPU : best->ray_queries ? MB_DEVICE_RAYQUERY : MB_DEVICE_VULKAN;
    *device = (mb_device){kind, best};
    return best || kind == MB_DEVICE_CPU ||
           mb_fail(error, MB_FAILED, "cannot trace with %s: %s; use --device cpu",
                   mb_device_kinds[kind], adapters.count ? lacks->str : adapters.why_none);
}

bool mb_device_choose(mb_device *device, mb_device_kind kind, int width, int height,
                      mb_error *error)
{
    *device = (mb_device){0};
    return kind == MB_DEVICE_CPU ||
           mb_choose_among(mb_find_adapters(), device, kind, width, height, error);
}

const char *mb_device_name(mb_device device)
{
    return device.adapter ? device.adapter->properties.deviceName : "the CPU";
}
