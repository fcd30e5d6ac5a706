// An open device. Renderers share it, because opening one and compiling for it take far longer than
// a frame, and the preview makes a renderer for each size.
#pragma once

#include <glib.h>

#include "render/vulkan/adapters.h"
#include "render/vulkan/program.h"

typedef struct {
    mb_device which;
    int users;
    VkDevice device;
    GMutex lock; // for the two below
    VkQueue queue;
    mb_vk_program program;
} mb_vk_opened;

// On failure `opened` is NULL.
VkResult mb_vk_hold(mb_device which, mb_vk_opened **opened);
// Accepts NULL. Destroy all that was made on the device first.
void mb_vk_release(mb_vk_opened *opened);
