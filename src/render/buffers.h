// The flat buffers that the kernel's passes read and write, as the host sees them.
#pragma once

#include "render/kernel/compat_c.h"
#include "render/kernel/layout.h"

// NOLINTNEXTLINE(bugprone-macro-parentheses): the arguments make a declaration
#define MB_BUFFER_MEMBER(type, name, slot) type *name;

typedef struct {
    FOR_EACH_BUFFER(MB_BUFFER_MEMBER)
} mb_buffers;
