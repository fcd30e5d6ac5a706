#include "render/vulkan/adapters.h"

#include <glib.h>

#include "render/buffers.h"
#include "render/vulkan/bindings.h"

const char *const mb_vk_extensions[] = {
    VK_EXT_SUBGROUP_SIZE_CONTROL_EXTENSION_NAME, VK_KHR_RAY_QUERY_EXTENSION_NAME,
    VK_KHR_ACCELERATION_STRUCTURE_EXTENSION_NAME, VK_KHR_DEFERRED_HOST_OPERATIONS_EXTENSION_NAME};

static bool has_extensions(VkPhysicalDevice handle, const char *const *names, int wanted)
{
    uint32_t count = 0;
    vkEnumerateDeviceExtensionProperties(handle, NULL, &count, NULL);
    g_autofree VkExtensionProperties *offered = g_new0(VkExtensionProperties, count);
    vkEnumerateDeviceExtensionProperties(handle, NULL, &count, offered);
    for (int i = 0; i < wanted; i++) {
        bool found = false;
        for (uint32_t j = 0; j < count; j++)
            found |= g_str_equal(offered[j].extensionName, names[i]);
        if (!found)
            return false;
    }
    return true;
}

// A queue that cannot draw is left alone by the desktop, so it is preferred.
static bool find_queue(mb_adapter *adapter)
{
    uint32_t count = 0;
    vkGetPhysicalDeviceQueueFamilyProperties(adapter->handle, &count, NULL);
    g_autofree VkQueueFamilyProperties *families = g_new0(VkQueueFamilyProperties, count);
    vkGetPhysicalDeviceQueueFamilyProperties(adapter->handle, &count, families);
    bool found = false;
    for (uint32_t i = 0; i < count; i++) {
        VkQueueFlags flags = families[i].queueFlags;
        if ((flags & VK_QUEUE_COMPUTE_BIT) && !(found && (flags & VK_QUEUE_GRAPHICS_BIT))) {
            adapter->queue_family = i;
            found = true;
        }
    }
    return found;
}

static const char *inspect_compute(mb_adapter *adapter)
{
    const VkPhysicalDeviceLimits *limits = &adapter->properties.limits;
    if (adapter->properties.apiVersion < VK_API_VERSION_1_1)
        return "Vulkan 1.1";
    if (!find_queue(adapter))
        return "a compute queue";
    if (!has_extensions(adapter->handle, mb_vk_extensions, 1))
        return mb_vk_extensions[0];
    VkPhysicalDeviceSubgroupSizeControlFeatures control = {
        .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_SUBGROUP_SIZE_CONTROL_FEATURES};
    vkGetPhysicalDeviceFeatures2(
        adapter->handle,
        &(VkPhysicalDeviceFeatures2){.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FEATURES_2,
                                     .pNext = &control});
    VkPhysicalDeviceMaintenance3Properties allocations = {
        .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_MAINTENANCE_3_PROPERTIES};
    VkPhysicalDeviceSubgroupSizeControlProperties sizes = {
        .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_SUBGROUP_SIZE_CONTROL_PROPERTIES,
        .pNext = &allocations};
    VkPhysicalDeviceSubgroupProperties subgroups = {
        .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_SUBGROUP_PROPERTIES, .pNext = &sizes};
    vkGetPhysicalDeviceProperties2(
        adapter->handle,
        &(VkPhysicalDeviceProperties2){.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PROPERTIES_2,
                                       .pNext = &subgroups});
    // Both are powers of two, and every device takes workgroups of 128, the largest subgroup.
    adapter->group_size = MAX(sizes.maxSubgroupSize, 64);
    adapter->largest = MIN(limits->maxStorageBufferRange, allocations.maxMemoryAllocationSize);
    if (!control.computeFullSubgroups || !control.subgroupSizeControl ||
        sizes.minSubgroupSize < BLOCK_LANES)
        return "full subgroups of 8 or more invocations";
    if (!(subgroups.supportedOperations & VK_SUBGROUP_FEATURE_SHUFFLE_BIT))
        return "subgroup shuffles";
    // One binding is a uniform buffer.
    if (MIN(limits->maxPerStageDescriptorStorageBuffers, limits->maxDescriptorSetStorageBuffers) <
        BINDING_COUNT - 1)
        return "enough storage buffers in one shader";
    return NULL;
}

static bool inspect_ray_queries(mb_adapter *adapter)
{
    if (adapter->properties.apiVersion < VK_API_VERSION_1_2 ||
        !has_extensions(adapter->handle, mb_vk_extensions + 1, MB_RAY_QUERY_EXTENSIONS))
        return false;
    // The extensions oblige a device to have rayQuery, accelerationStructure and
    // bufferDeviceAddress.
    VkPhysicalDeviceAccelerationStructurePropertiesKHR structures = {
        .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_ACCELERATION_STRUCTURE_PROPERTIES_KHR};
    vkGetPhysicalDeviceProperties2(
        adapter->handle,
        &(VkPhysicalDeviceProperties2){.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PROPERTIES_2,
                                       .pNext = &structures});
    adapter->scratch_alignment = structures.minAccelerationStructureScratchOffsetAlignment;
    return true;
}

static mb_adapter inspect(VkPhysicalDevice handle)
{
    mb_adapter adapter = {.handle = handle};
    vkGetPhysicalDeviceProperties(handle, &adapter.properties);
    vkGetPhysicalDeviceMemoryProperties(handle, &adapter.memory);
    adapter.lacks = inspect_compute(&adapter);
    adapter.ray_queries = !adapter.lacks && inspect_ray_queries(&adapter);
    return adapter;
}

// The instance is never destroyed: its devices' handles, and volk's functions, are the process's.
static void *look(void *found)
{
    mb_adapters *adapters = found;
    adapters->why_none = "there is no Vulkan loader (libvulkan.so.1)";
    if (volkInitialize() != VK_SUCCESS)
        return found;
    // Mesa's layer for ordering devices prints errors where there is no desktop.
    if (!g_getenv("MESA_VK_DEVICE_SELECT"))
        g_setenv("NODEVICE_SELECT", "1", FALSE);
    adapters->why_none = "no Vulkan driver has a device";
    VkApplicationInfo application = {.sType = VK_STRUCTURE_TYPE_APPLICATION_INFO,
                                     .pApplicationName = "marbles",
                                     .apiVersion = VK_API_VERSION_1_2};
    VkInstanceCreateInfo info = {.sType = VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO,
                                 .pApplicationInfo = &application};
    VkInstance instance;
    if (vkCreateInstance(&info, NULL, &instance) != VK_SUCCESS)
        return found;
    volkLoadInstance(instance);
    uint32_t count = 0;
    if (vkEnumeratePhysicalDevices(instance, &count, NULL) < 0)
        return found;
    g_autofree VkPhysicalDevice *handles = g_new0(VkPhysicalDevice, count);
    if (vkEnumeratePhysicalDevices(instance, &count, handles) < 0)
        return found;
    mb_adapter *items = g_new0(mb_adapter, count);
    for (uint32_t i = 0; i < count; i++)
        items[i] = inspect(handles[i]);
    adapters->items = items;
    adapters->count = (int)count;
    return found;
}

mb_adapters mb_find_adapters(void)
{
    static GOnce once = G_ONCE_INIT;
    static mb_adapters adapters;
    return *(mb_adapters *)g_once(&once, look, &adapters);
}
