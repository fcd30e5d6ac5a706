#include "render/vulkan/structures.h"

// Instances need this, and boxes half of it, in bytes.
#define INPUT_ALIGNMENT 16
// Keeps rounding from missing what touches its box, and a flat box's matrix invertible, in metres.
#define PADDING 1e-4f

// Makes room for `size` bytes at an aligned address, and says how far into the buffer that is.
static VkDeviceAddress reserve_aligned(mb_vk_queue *queue, mb_vk_buffer *buffer, VkDeviceSize size,
                                       VkDeviceSize alignment, VkDeviceSize *offset)
{
    mb_vk_reserve(queue, buffer, MB_VK_LOCAL, size + alignment);
    VkBufferDeviceAddressInfo info = {.sType = VK_STRUCTURE_TYPE_BUFFER_DEVICE_ADDRESS_INFO,
                                      .buffer = buffer->handle};
    VkDeviceAddress start = queue->failure ? 0 : vkGetBufferDeviceAddress(queue->device, &info);
    *offset = (alignment - start % alignment) % alignment;
    return start + *offset;
}

static VkDeviceAddress send_input(mb_vk_queue *queue, mb_vk_staging *staging,
                                  mb_vk_structure *structure, const void *data, VkDeviceSize size)
{
    VkDeviceSize offset;
    VkDeviceAddress address =
        reserve_aligned(queue, &structure->input, size, INPUT_ALIGNMENT, &offset);
    mb_vk_upload(queue, staging, data, size, &structure->input, offset);
    return address;
}

static void destroy_handle(mb_vk_queue *queue, mb_vk_structure *structure)
{
    if (structure->handle)
        vkDestroyAccelerationStructureKHR(queue->device, g_steal_pointer(&structure->handle), NULL);
}

// Queues a build. True if the structure has a new handle, for which the device was made idle.
static bool build(mb_vk_queue *queue, mb_vk_structure *structure,
                  VkAccelerationStructureGeometryKHR geometry, uint32_t count)
{
    if (queue->failure)
        return false;
    geometry.sType = VK_STRUCTURE_TYPE_ACCELERATION_STRUCTURE_GEOMETRY_KHR;
    VkAccelerationStructureBuildGeometryInfoKHR info = {
        .sType = VK_STRUCTURE_TYPE_ACCELERATION_STRUCTURE_BUILD_GEOMETRY_INFO_KHR,
        .type = geometry.geometryType == VK_GEOMETRY_TYPE_INSTANCES_KHR
                    ? VK_ACCELERATION_STRUCTURE_TYPE_TOP_LEVEL_KHR
                    : VK_ACCELERATION_STRUCTURE_TYPE_BOTTOM_LEVEL_KHR,
        .flags = VK_BUILD_ACCELERATION_STRUCTURE_PREFER_FAST_TRACE_BIT_KHR,
        .mode = VK_BUILD_ACCELERATION_STRUCTURE_MODE_BUILD_KHR,
        .geometryCount = 1,
        .pGeometries = &geometry};
    VkAccelerationStructureBuildSizesInfoKHR sizes = {
        .sType = VK_STRUCTURE_TYPE_ACCELERATION_STRUCTURE_BUILD_SIZES_INFO_KHR};
    vkGetAccelerationStructureBuildSizesKHR(
        queue->device, VK_ACCELERATION_STRUCTURE_BUILD_TYPE_DEVICE_KHR, &info, &count, &sizes);
    bool replaced =
        mb_vk_reserve(queue, &structure->storage, MB_VK_LOCAL, sizes.accelerationStructureSize);
    if (replaced) {
        destroy_handle(queue, structure);
        VkAccelerationStructureCreateInfoKHR made = {
            .sType = VK_STRUCTURE_TYPE_ACCELERATION_STRUCTURE_CREATE_INFO_KHR,
            .buffer = structure->storage.handle,
            .size = structure->storage.size,
            .type = info.type};
        (void)mb_vk_make(queue, vkCreateAccelerationStructureKHR, &made, &structure->handle);
    }
    VkDeviceSize offset;
    info.dstAccelerationStructure = structure->handle;
    info.scratchData.deviceAddress =
        reserve_aligned(queue, &structure->scratch, sizes.buildScratchSize,
                        queue->adapter->scratch_alignment, &offset);
    const VkAccelerationStructureBuildRangeInfoKHR *range =
        &(VkAccelerationStructureBuildRangeInfoKHR){.primitiveCount = count};
    VkCommandBuffer commands = mb_vk_command(queue);
    if (commands)
        vkCmdBuildAccelerationStructuresKHR(commands, 1, &info, &range);
    return replaced;
}

static void build_box(mb_vk_queue *queue, mb_vk_staging *staging, mb_vk_structure *box)
{
    VkAabbPositionsKHR unit = {-1, -1, -1, 1, 1, 1};
    VkAccelerationStructureGeometryAabbsDataKHR boxes = {
        .sType = VK_STRUCTURE_TYPE_ACCELERATION_STRUCTURE_GEOMETRY_AABBS_DATA_KHR,
        .data.deviceAddress = send_input(queue, staging, box, &unit, sizeof unit),
        .stride = sizeof unit};
    build(queue, box,
          (VkAccelerationStructureGeometryKHR){.geometryType = VK_GEOMETRY_TYPE_AABBS_KHR,
                                               .geometry.aabbs = boxes},
          1);
}

static VkTransformMatrixKHR box_around(const Primitive *primitive)
{
    // A marble's own axes turn with it, and would only loosen its box.
    bool upright = primitive->shape == SHAPE_SPHERE;
    mb_bounds bounds = mb_primitive_bounds(primitive);
    vec3 middle = (bounds.low + bounds.high) / 2;
    vec3 extent = (upright ? bounds.high - middle : mb_primitive_extent(primitive)) + PADDING;
    VkTransformMatrixKHR transform;
    for (int row = 0; row < 3; row++) {
        for (int axis = 0; axis < 3; axis++)
            transform.matrix[row][axis] =
                (upright ? row == axis : mb_primitive_axis(primitive, axis)[row]) * extent[axis];
        transform.matrix[row][3] = middle[row];
    }
    return transform;
}

void mb_vk_structures_build(mb_vk_queue *queue, mb_vk_staging *staging, mb_vk_set *set,
                            mb_vk_structures *structures, const mb_primitives *list)
{
    if (!structures->box.handle)
        build_box(queue, staging, &structures->box);
    if (queue->failure)
        return;
    VkAccelerationStructureDeviceAddressInfoKHR box = {
        .sType = VK_STRUCTURE_TYPE_ACCELERATION_STRUCTURE_DEVICE_ADDRESS_INFO_KHR,
        .accelerationStructure = structures->box.handle};
    VkDeviceAddress box_address = vkGetAccelerationStructureDeviceAddressKHR(queue->device, &box);
    VkAccelerationStructureInstanceKHR *instances =
        g_new(VkAccelerationStructureInstanceKHR, list->count);
    uint32_t count = 0;
    for (int i = 0; i < list->count; i++)
        if (list->items[i].finish != FINISH_GLASS)
            instances[count++] =
                (VkAccelerationStructureInstanceKHR){.transform = box_around(&list->items[i]),
                                                     .instanceCustomIndex = i,
                                                     .mask = 0xff,
                                                     .accelerationStructureReference = box_address};
    VkAccelerationStructureGeometryKHR geometry = {
        .geometryType = VK_GEOMETRY_TYPE_INSTANCES_KHR,
        .geometry.instances = {
            .sType = VK_STRUCTURE_TYPE_ACCELERATION_STRUCTURE_GEOMETRY_INSTANCES_DATA_KHR,
            .data.deviceAddress = send_input(queue, staging, &structures->top, instances,
                                             count * sizeof *instances)}};
    g_free(instances);
    if (build(queue, &structures->top, geometry, count))
        mb_vk_bind_structure(queue, set, structures->top.handle);
}

static void destroy(mb_vk_queue *queue, mb_vk_structure *structure)
{
    destroy_handle(queue, structure);
    mb_vk_free(queue, &structure->storage);
    mb_vk_free(queue, &structure->input);
    mb_vk_free(queue, &structure->scratch);
}

void mb_vk_structures_destroy(mb_vk_queue *queue, mb_vk_structures *structures)
{
    destroy(queue, &structures->top);
    destroy(queue, &structures->box);
}
