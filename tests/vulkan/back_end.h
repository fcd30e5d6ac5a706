// The back end that a test program's first argument names.
#pragma once

#include <glib.h>
#include <stdio.h>

#include "render/device.h"

static mb_device device;

// Exits if it is not there. Only ray queries may be missing, and then the test is skipped.
static inline void find_back_end(const char *name)
{
    bool queries = g_str_equal(name, mb_device_kinds[MB_DEVICE_RAYQUERY]);
    mb_error error;
    // A frame of the usual size, which is larger than the software driver can bind.
    if (mb_device_choose(&device, queries ? MB_DEVICE_RAYQUERY : MB_DEVICE_VULKAN, 1080, 1920,
                         &error))
        return;
    printf("%s: %s\n", queries ? "skipped" : "failed", error.message);
    exit(queries ? 77 : 1);
}
