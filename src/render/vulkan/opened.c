#include "render/vulkan/opened.h"

static GMutex list_lock;
static GSList *in_use;

static VkResult open_device(mb_vk_opened *opened)
{
    const mb_adapter *adapter = opened->which.adapter;
    bool ray_queries = opened->which.kind == MB_DEVICE_RAYQUERY;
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
    VkDeviceQueueCreateInfo one_queue = {.sType = VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO,
                                         .queueFamilyIndex = adapter->queue_family,
                                         .queueCount = 1,
                                         .pQueuePriorities = &(float){0.5f}};
    VkDeviceCreateInfo info = {.sType = VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO,
                               .pNext = ray_queries ? &queries : NULL,
                               .queueCreateInfoCount = 1,
                               .pQueueCreateInfos = &one_queue,
                               .enabledExtensionCount =
                                   ray_queries ? G_N_ELEMENTS(mb_ray_query_extensions) : 0,
                               .ppEnabledExtensionNames = mb_ray_query_extensions};
    VkResult result = mb_vk_create(vkCreateDevice, adapter->handle, &info, &opened->device);
    if (result)
        return result;
    vkGetDeviceQueue(opened->device, adapter->queue_family, 0, &opened->queue);
    return mb_vk_program_create(&opened->program, opened->device, ray_queries);
}

static void destroy(mb_vk_opened *opened)
{
    mb_vk_program_destroy(&opened->program);
    if (opened->device)
        vkDestroyDevice(opened->device, NULL);
    g_mutex_clear(&opened->lock);
    g_free(opened);
}

static int differs(const void *kept, const void *wanted)
{
    const mb_device *a = &((const mb_vk_opened *)kept)->which, *b = wanted;
    return a->kind != b->kind || a->adapter != b->adapter;
}

static VkResult hold(mb_device which, mb_vk_opened **opened)
{
    GSList *kept = g_slist_find_custom(in_use, &which, differs);
    if (kept) {
        *opened = kept->data;
        (*opened)->users++;
        return VK_SUCCESS;
    }
    *opened = g_memdup2(&(mb_vk_opened){which, .users = 1}, sizeof **opened);
    g_mutex_init(&(*opened)->lock);
    VkResult result = open_device(*opened);
    if (result)
        g_clear_pointer(opened, destroy);
    else
        in_use = g_slist_prepend(in_use, *opened);
    return result;
}

VkResult mb_vk_hold(mb_device which, mb_vk_opened **opened)
{
    g_mutex_lock(&list_lock);
    VkResult result = hold(which, opened);
    g_mutex_unlock(&list_lock);
    return result;
}

void mb_vk_release(mb_vk_opened *opened)
{
    g_mutex_lock(&list_lock);
    if (opened && --opened->users == 0) {
        in_use = g_slist_remove(in_use, opened);
        destroy(opened);
    }
    g_mutex_unlock(&list_lock);
}
