// Runs the kernel's passes on a Vulkan device. Calls queue their work and return. A failure is
// kept, and mb_gpu_take_image reports it.
#pragma once

#include "render/cpu/cpu.h"
#include "render/device.h"

#define MB_BUFFER_SLOT(type, name, slot) MB_SLOT_##name = (slot),
typedef enum {
    FOR_EACH_BUFFER(MB_BUFFER_SLOT)
} mb_slot;

typedef struct mb_gpu mb_gpu;

// For frames with one kind of bounce. NULL when the host's memory runs out.
mb_gpu *mb_gpu_create(mb_device device, int bounce);
void mb_gpu_destroy(mb_gpu *gpu);

// Sets one of the kernel's buffers. With no data, it makes one of zeros for the passes to fill.
void mb_gpu_send(mb_gpu *gpu, mb_slot slot, const void *data, size_t bytes);
// Sends the primitives, and builds what rays search. False when the host's memory runs out.
bool mb_gpu_send_scene(mb_gpu *gpu, const mb_primitives *list);
// Of the job's buffers it reads only the frame and the patches. The rest must have been sent.
void mb_gpu_run(mb_gpu *gpu, const mb_job *job);
// Waits for the passes so far, and reads the start of a buffer.
void mb_gpu_fetch(mb_gpu *gpu, mb_slot slot, void *data, size_t bytes);
// Waits for the image that was developed last, or else the one before, and unpacks it.
bool mb_gpu_take_image(mb_gpu *gpu, bool last, const Frame *frame, uint8_t *image, mb_error *error);
