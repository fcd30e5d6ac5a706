// Stands in for the Vulkan loader, and shows the software driver as a graphics card. Once a file
// matches the pattern MOCK_AFTER, its queue fails with the VkResult MOCK_RESULT.
#include <dlfcn.h>
#include <glob.h>
#include <stdlib.h>
#include <string.h>
#include <vulkan/vulkan.h>

static PFN_vkGetPhysicalDeviceProperties real_describe;
static PFN_vkQueueSubmit real_submit;

// ffmpeg links to the loader too, and must find the real one.
__attribute__((constructor)) static void hide_from_children(void)
{
    unsetenv("LD_LIBRARY_PATH");
}

static void describe(VkPhysicalDevice device, VkPhysicalDeviceProperties *properties)
{
    real_describe(device, properties);
    properties->deviceType = VK_PHYSICAL_DEVICE_TYPE_DISCRETE_GPU;
    memcpy(properties->deviceName, "Mock card", sizeof "Mock card");
}

static VkResult submit(VkQueue queue, uint32_t count, const VkSubmitInfo *info, VkFence fence)
{
    const char *pattern = getenv("MOCK_AFTER"), *result = getenv("MOCK_RESULT");
    glob_t found;
    if (!pattern || !result || glob(pattern, 0, NULL, &found) != 0)
        return real_submit(queue, count, info, fence);
    globfree(&found);
    return (VkResult)strtol(result, NULL, 10);
}

PFN_vkVoidFunction vkGetInstanceProcAddr(VkInstance instance, const char *name)
{
    PFN_vkGetInstanceProcAddr look_up =
        (PFN_vkGetInstanceProcAddr)dlsym(dlopen(REAL_LOADER, RTLD_NOW), "vkGetInstanceProcAddr");
    PFN_vkVoidFunction real = look_up(instance, name);
    if (strcmp(name, "vkGetPhysicalDeviceProperties") == 0) {
        real_describe = (PFN_vkGetPhysicalDeviceProperties)real;
        return (PFN_vkVoidFunction)describe;
    }
    if (strcmp(name, "vkQueueSubmit") == 0) {
        real_submit = (PFN_vkQueueSubmit)real;
        return (PFN_vkVoidFunction)submit;
    }
    return real;
}
