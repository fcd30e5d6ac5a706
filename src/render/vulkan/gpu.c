#include "render/vulkan/gpu.h"

#include <string.h>

#include "render/tile.h"
#include "render/vulkan/batches.h"
#include "render/vulkan/branches.h"
#include "render/vulkan/structures.h"

struct mb_gpu {
    int bounce;
    mb_vk_queue queue;
    mb_vk_staging staging;
    mb_vk_set set;
    mb_vk_buffer bound[BINDING_COUNT];
    mb_vk_buffer fetched, images[2];
    int last_image;
    mb_branches branches;
    mb_vk_structures structures;
};

static void send(mb_gpu *gpu, int binding, const void *data, size_t bytes)
{
    // Only the planes are seen through a window.
    if (binding == MB_SLOT_planes)
        bytes = mb_vk_aligned(bytes);
    else if (bytes > gpu->queue.adapter->range)
        (void)mb_vk_try(&gpu->queue, VK_ERROR_OUT_OF_DEVICE_MEMORY);
    mb_vk_buffer *buffer = &gpu->bound[binding];
    if (mb_vk_reserve(&gpu->queue, buffer, MB_VK_LOCAL, bytes))
        mb_vk_bind_buffer(&gpu->queue, &gpu->set, binding, buffer);
    if (data)
        mb_vk_upload(&gpu->queue, &gpu->staging, data, bytes, buffer, 0);
}

mb_gpu *mb_gpu_create(mb_device device, int bounce)
{
    mb_gpu *gpu = calloc(1, sizeof *gpu);
    if (!gpu)
        return NULL;
    gpu->bounce = bounce;
    mb_vk_queue_create(&gpu->queue, device);
    mb_vk_set_create(&gpu->queue, &gpu->set);
    // Even what a pass leaves alone must be bound.
    for (int binding = 0; binding < BINDING_SCENE; binding++)
        send(gpu, binding, NULL, 0);
    return gpu;
}

void mb_gpu_destroy(mb_gpu *gpu)
{
    if (!gpu)
        return;
    mb_vk_queue *queue = &gpu->queue;
    mb_vk_finish(queue);
    mb_vk_structures_destroy(queue, &gpu->structures);
    for (int binding = 0; binding < BINDING_COUNT; binding++)
        mb_vk_free(queue, &gpu->bound[binding]);
    for (int i = 0; i < 2; i++) {
        mb_vk_free(queue, &gpu->staging.halves[i]);
        mb_vk_free(queue, &gpu->images[i]);
    }
    mb_vk_free(queue, &gpu->fetched);
    mb_vk_set_destroy(queue, &gpu->set);
    mb_vk_queue_destroy(queue);
    mb_branches_destroy(&gpu->branches);
    free(gpu);
}

void mb_gpu_send(mb_gpu *gpu, mb_slot slot, const void *data, size_t bytes)
{
    send(gpu, slot, data, bytes);
}

bool mb_gpu_send_scene(mb_gpu *gpu, const mb_primitives *list)
{
    send(gpu, MB_SLOT_primitives, list->items, list->count * sizeof *list->items);
    if (gpu->queue.ray_queries) {
        mb_vk_structures_build(&gpu->queue, &gpu->staging, &gpu->set, &gpu->structures, list);
        return true;
    }
    if (!mb_branches_build(&gpu->branches, list))
        return false;
    send(gpu, BINDING_SCENE, gpu->branches.list.items, gpu->branches.list.count * sizeof(Branch));
    return true;
}

static void run_batch(mb_gpu *gpu, const mb_job *job, Batch batch)
{
    int looks = mb_looks_in(job);
    if (batch.to_look < looks)
        send(gpu, BINDING_TALLIES, NULL, (size_t)batch.count * GROUP_SIZE(job->pass) * TALLY_BYTES);
    for (int step = batch.to_look; batch.from_look < looks; batch.to_look += step) {
        mb_vk_dispatch(&gpu->queue, &gpu->set, gpu->bounce, job->pass, batch);
        batch.from_look = batch.to_look;
    }
}

void mb_gpu_run(mb_gpu *gpu, const mb_job *job)
{
    send(gpu, MB_SLOT_frames, job->buffers.frames, sizeof(Frame));
    if (job->items)
        send(gpu, BINDING_ITEMS, job->items, job->count * sizeof *job->items);
    for (int first = 0; first < job->count;) {
        Batch batch = mb_plan_batch(gpu->queue.adapter, job, first);
        run_batch(gpu, job, batch);
        first += batch.count;
    }
    if (job->pass == PASS_DEVELOP) {
        gpu->last_image = !gpu->last_image;
        mb_vk_download(&gpu->queue, &gpu->bound[MB_SLOT_pixels], &gpu->images[gpu->last_image]);
    }
}

void mb_gpu_fetch(mb_gpu *gpu, mb_slot slot, void *data, size_t bytes)
{
    mb_vk_download(&gpu->queue, &gpu->bound[slot], &gpu->fetched);
    mb_vk_wait(&gpu->queue, gpu->fetched.ticket);
    if (!gpu->queue.failure)
        memcpy(data, gpu->fetched.mapped, bytes);
}

bool mb_gpu_take_image(mb_gpu *gpu, bool last, const Frame *frame, uint8_t *image, mb_error *error)
{
    const mb_vk_buffer *packed = &gpu->images[last ? gpu->last_image : !gpu->last_image];
    mb_vk_wait(&gpu->queue, packed->ticket);
    if (!mb_vk_check(&gpu->queue, error))
        return false;
    mb_unpack_pixels(image, (const uint *)packed->mapped, frame,
                     (mb_tile){0, 0, frame->width, frame->height});
    return true;
}
