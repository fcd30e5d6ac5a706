// What frames are traced on.
#pragma once

#include "base/error.h"

typedef enum {
    MB_DEVICE_CPU,
    MB_DEVICE_VULKAN,   // plain compute over our own BVH
    MB_DEVICE_RAYQUERY, // Vulkan's ray queries
    MB_DEVICE_AUTO,     // only to choose by
} mb_device_kind;

// By kind, and then NULL.
extern const char *const mb_device_kinds[];

// Zeroed, it is the CPU.
typedef struct {
    mb_device_kind kind;
    const struct mb_adapter *adapter; // lasts as long as the process; NULL for the CPU
} mb_device;

// The best device of a kind for frames of this size. `auto` cannot fail: it takes the CPU rather
// than a software driver. The first call that is not for the CPU loads the drivers and may set an
// environment variable, so make it before starting threads.
bool mb_device_choose(mb_device *device, mb_device_kind kind, int width, int height,
                      mb_error *error);
// As its driver gives it, or "the CPU".
const char *mb_device_name(mb_device device);
