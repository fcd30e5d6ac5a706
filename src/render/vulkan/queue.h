// One renderer's commands on their way to a device. After its first failure every call does
// nothing, so that a frame is checked once, at its end.
#pragma once

#include "render/vulkan/opened.h"

enum {
    MB_VK_IN_FLIGHT = 256 // submissions: more than a frame of final quality has
};

// Submissions are numbered from 1. Waiting for 0 waits for nothing.
typedef uint64_t mb_ticket;

typedef struct {
    const mb_adapter *adapter;
    bool ray_queries;
    VkResult failure;
    mb_vk_opened *opened;
    VkDevice device; // that one's
    VkCommandPool pool;
    VkCommandBuffer commands[MB_VK_IN_FLIGHT]; // by ticket, round and round
    VkFence fences[MB_VK_IN_FLIGHT];
    mb_ticket ticket; // of the latest command
    bool recording;   // whether that one is yet to be submitted
} mb_vk_queue;

void mb_vk_queue_create(mb_vk_queue *queue, mb_device device);
// Wait with mb_vk_finish, and destroy all that was made on the device, first.
void mb_vk_queue_destroy(mb_vk_queue *queue);

// Makes the call unless something has failed, and is true if nothing has after it.
#define mb_vk_try(queue, call) (!(queue)->failure && !((queue)->failure = (call)))
#define mb_vk_make(queue, create, info, handle) \
    mb_vk_try(queue, mb_vk_create(create, (queue)->device, info, handle))
bool mb_vk_check(const mb_vk_queue *queue, mb_error *error);

// Where to record one command, which will see all that those before it wrote; NULL on failure.
VkCommandBuffer mb_vk_command(mb_vk_queue *queue);
void mb_vk_submit(mb_vk_queue *queue);
// Afterward the host sees what that submission wrote.
void mb_vk_wait(mb_vk_queue *queue, mb_ticket ticket);
// Waits until the device uses nothing, even after a failure.
void mb_vk_finish(mb_vk_queue *queue);
