#include "render/vulkan/gpu.h"

#include <string.h>

#include "render/tile.h"
#include "render/vulkan/structures.h"

// The most paths in one dispatch. A desktop's watchdog allows two seconds, which at these sizes
// asks a million paths a second of a card, and a quarter of that of anything else.
#define CARD_PATHS (1 << 21)
#define OTHER_PATHS (1 << 19)

_Static_assert(sizeof(mb_bvh_node) == 58 * 4 && MB_BVH_MAX_DEPTH == 32, "see bvh_search.glsl");

_Static_assert(MB_SLOT_frames == BINDING_FRAME, "see passes.comp");

struct mb_gpu {
    mb_vk_queue queue;
    mb_vk_staging staging;
    mb_vk_shader shader;
    mb_vk_buffer bound[BINDING_COUNT];
    mb_vk_buffer fetched, images[2];
    int last_image;
    mb_bvh bvh;
    mb_vk_structures structures;
};

static void send(mb_gpu *gpu, int binding, const void *data, size_t bytes)
{
    mb_vk_buffer *buffer = &gpu->bound[binding];
    if (mb_vk_reserve(&gpu->queue, buffer, MB_VK_LOCAL, bytes))
        mb_vk_bind_buffer(&gpu->queue, &gpu->shader, binding, buffer->handle);
    if (data)
        mb_vk_upload(&gpu->queue, &gpu->staging, data, bytes, buffer, 0);
}

mb_gpu *mb_gpu_create(mb_device device, int bounce)
{
    mb_gpu *gpu = calloc(1, sizeof *gpu);
    if (!gpu)
        return NULL;
    mb_vk_open(&gpu->queue, device);
    mb_vk_shader_create(&gpu->queue, &gpu->shader, bounce);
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
    mb_vk_shader_destroy(queue, &gpu->shader);
    mb_vk_close(queue);
    free(gpu->bvh.items);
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
        mb_vk_structures_build(&gpu->queue, &gpu->staging, &gpu->shader, &gpu->structures, list);
        return true;
    }
    if (!mb_bvh_build(&gpu->bvh, list))
        return false;
    send(gpu, BINDING_SCENE, gpu->bvh.items, gpu->bvh.count * sizeof *gpu->bvh.items);
    return true;
}

// How many paths one dispatch may trace for an item. A pass that traces none counts one a lane.
static int paths_for(const mb_job *job, int item)
{
    int each = job->pass == PASS_SAMPLE   ? SLICE_LOOKS
               : job->pass <= PASS_GATHER ? max(job->buffers.patches[item].samples, 1)
                                          : 1;
    return BLOCKS_IN_ITEM(job->pass) * BLOCK_LANES * each;
}

static void run_batch(mb_gpu *gpu, const mb_job *job, Batch batch)
{
    int looks = job->pass == PASS_SAMPLE ? job->buffers.frames->effort.most : 1;
    if (looks > SLICE_LOOKS)
        send(gpu, BINDING_TALLIES, NULL, (size_t)batch.count * TILE_SIZE * TILE_SIZE * TALLY_BYTES);
    for (; batch.looks < looks; batch.looks += SLICE_LOOKS)
        mb_vk_dispatch(&gpu->queue, &gpu->shader, job->pass, batch);
}

void mb_gpu_run(mb_gpu *gpu, const mb_job *job)
{
    send(gpu, MB_SLOT_frames, job->buffers.frames, sizeof(Frame));
    if (job->items)
        send(gpu, BINDING_ITEMS, job->items, job->count * sizeof *job->items);
    bool card = gpu->queue.adapter->properties.deviceType == VK_PHYSICAL_DEVICE_TYPE_DISCRETE_GPU;
    for (int first = 0, end = 0; first < job->count; first = end) {
        for (int paths = 0; end < job->count && paths < (card ? CARD_PATHS : OTHER_PATHS); end++)
            paths += paths_for(job, end);
        run_batch(gpu, job, (Batch){first, end - first, .listed = job->items != NULL});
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
