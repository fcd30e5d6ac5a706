#include "render/vulkan/adapters.h"

#include <glib.h>

#include "render/buffers.h"
#include "render/vulkan/bindings.h"

const char *const mb_ray_query_extensions[] = {VK_KHR_RAY_QUERY_EXTENSION_NAME,
                                               VK_KHR_ACCELERATION_STRUCTURE_EXTENSION_NAME,
                                               VK_KHR_DEFERRED_HOST_OPERATIONS_EXTENSION_NAME};

static bool has_extension(const mb_adapter *adapter, const char *name)
{
    uint32_t count = 0;
    vkEnumerateDeviceExtensionProperties(adapter->handle, NULL, &count, NULL);
    g_autofree VkExtensionProperties *offered = g_new0(VkExtensionProperties, count);
    vkEnumerateDeviceExtensionProperties(adapter->handle, NULL, &count, offered);
    for (uint32_t i = 0; i < count; i++)
        if (g_str_equal(offered[i].extensionName, name))
            return true;
    return false;
}

static void ask(const mb_adapter *adapter, void *properties)
{
    vkGetPhysicalDeviceProperties2(
        adapter->handle,
        &(VkPhysicalDeviceProperties2){.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PROPERTIES_2,
                                       .pNext = properties});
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
    VkPhysicalDeviceMaintenance3Properties allocations = {
        .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_MAINTENANCE_3_PROPERTIES};
    ask(adapter, &allocations);
    // A window's offset has 32 bits.
    adapter->largest = MIN(allocations.maxMemoryAllocationSize, UINT32_MAX);
    adapter->range =
        limits->maxStorageBufferRange - limits->maxStorageBufferRange % MB_VK_ALIGNMENT;
    // One binding is a uniform buffer.
    if (MIN(limits->maxPerStageDescriptorStorageBuffers, limits->maxDescriptorSetStorageBuffers) <
        BINDING_COUNT - 1)
        return "enough storage buffers in one shader";
    return NULL;
}

static bool inspect_ray_queries(mb_adapter *adapter)
{
    if (adapter->properties.apiVersion < VK_API_VERSION_1_2)
        return false;
    for (size_t i = 0; i < G_N_ELEMENTS(mb_ray_query_extensions); i++)
        if (!has_extension(adapter, mb_ray_query_extensions[i]))
            return false;
    // The extensions oblige a device to have rayQuery, accelerationStructure and
    // bufferDeviceAddress.
    VkPhysicalDeviceAccelerationStructurePropertiesKHR structures = {
        .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_ACCELERATION_STRUCTURE_PROPERTIES_KHR};
    ask(adapter, &structures);
    adapter->scratch_alignment = structures.minAccelerationStructureScratchOffsetAlignment;
    return true;
}

static uint32_t count_compute_units(const mb_adapter *adapter)
{
    VkPhysicalDeviceShaderCoreProperties2AMD cores = {
        .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_SHADER_CORE_PROPERTIES_2_AMD};
    if (has_extension(adapter, VK_AMD_SHADER_CORE_PROPERTIES_2_EXTENSION_NAME))
        ask(adapter, &cores);
    return cores.activeComputeUnitCount;
}

static mb_adapter inspect(VkPhysicalDevice handle)
{
    mb_adapter adapter = {.handle = handle};
    vkGetPhysicalDeviceProperties(handle, &adapter.properties);
    vkGetPhysicalDeviceMemoryProperties(handle, &adapter.memory);
    for (uint32_t i = 0; i < adapter.memory.memoryHeapCount; i++)
        if (adapter.memory.memoryHeaps[i].flags & VK_MEMORY_HEAP_DEVICE_LOCAL_BIT)
            adapter.own_memory = MAX(adapter.own_memory, adapter.memory.memoryHeaps[i].size);
    adapter.lacks = inspect_compute(&adapter);
    adapter.ray_queries = !adapter.lacks && inspect_ray_queries(&adapter);
    adapter.compute_units = adapter.lacks ? 0 : count_compute_units(&adapter);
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
    adapters->cpu_threads = (int)g_get_num_processors();
    return found;
}

mb_adapters mb_find_adapters(void)
{
    static GOnce once = G_ONCE_INIT;
    static mb_adapters adapters;
    return *(mb_adapters *)g_once(&once, look, &adapters);
}
