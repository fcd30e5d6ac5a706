#include "render/vulkan/batches.h"

#include <glib.h>

#include "render/tile.h"

// A desktop's watchdog allows a dispatch two seconds. A card gets so many paths for each gigabyte
// that it has, up to the most, and any other device gets them once.
#define PATHS_A_GIGABYTE (1 << 19)
#define MOST_PATHS (1 << 25)
// A pixel takes as many looks in a dispatch as leave room for these tiles, which fill any card.
#define BUSY_TILES 4096
#define LEAST_LOOKS 8
// All that Vulkan promises.
#define MOST_GROUPS 65535

#define TILE_PIXELS (TILE_SIZE * TILE_SIZE)

static int path_budget(const mb_adapter *adapter)
{
    bool card = adapter->properties.deviceType == VK_PHYSICAL_DEVICE_TYPE_DISCRETE_GPU;
    VkDeviceSize gigabytes = card ? MAX(adapter->own_memory >> 30, 1) : 1;
    return (int)MIN(gigabytes * PATHS_A_GIGABYTE, MOST_PATHS);
}

int mb_looks_in(const mb_job *job)
{
    return job->pass == PASS_SAMPLE ? job->buffers.frames->effort.most : 1;
}

static int item_at(const mb_job *job, int place)
{
    return job->items ? job->items[place] : place;
}

// The most that an item can trace. A pass that traces none counts one a block.
static int paths_for(const mb_job *job, int place, int looks)
{
    if (IS_RAYLESS(job->pass))
        return BLOCKS_IN_ITEM(job->pass);
    const Patch *patches = job->buffers.patches;
    int item = item_at(job, place);
    int each = job->pass <= PASS_GATHER  ? max(patches[item].samples, patches[item].bounces)
               : job->pass == PASS_SCOUT ? job->buffers.frames->effort.least
                                         : looks;
    return BLOCKS_IN_ITEM(job->pass) * BLOCK_LANES * each;
}

// Bytes of the planes.
typedef struct {
    VkDeviceSize start, end;
} stretch;

// What the blocks of a tile can reach.
static stretch reach_of(const mb_job *job, int place)
{
    const Frame *frame = job->buffers.frames;
    VkDeviceSize row =
        mb_plane_floats(frame) * sizeof(float) / (frame->tiles_down * TILE_SIZE + 2 * PLANE_MARGIN);
    VkDeviceSize start = row * mb_tile_at(frame, item_at(job, place)).top;
    return (stretch){start, start + row * (TILE_SIZE + 2 * PLANE_MARGIN)};
}

// Slides the window to the batch's first tile, and leaves out those that it does not then cover.
static void fit_window(const mb_adapter *adapter, const mb_job *job, Batch *batch)
{
    VkDeviceSize size = mb_vk_aligned(mb_plane_floats(job->buffers.frames) * sizeof(float));
    // Only passes over the blocks of tiles use the planes.
    if (size <= adapter->range || BLOCKS_IN_ITEM(job->pass) != TILE_BLOCKS)
        return;
    VkDeviceSize start = reach_of(job, batch->first).start;
    start = MIN(start - start % MB_VK_ALIGNMENT, size - adapter->range);
    batch->window = (int)(start / sizeof(float));
    for (int count = 1; count < batch->count; count++) {
        stretch reach = reach_of(job, batch->first + count);
        if (reach.start < start || reach.end > start + adapter->range)
            batch->count = count;
    }
}

Batch mb_plan_batch(const mb_adapter *adapter, const mb_job *job, int first)
{
    int budget = path_budget(adapter);
    int looks = min(max(budget / (BUSY_TILES * TILE_PIXELS), LEAST_LOOKS), mb_looks_in(job));
    int most = min(job->count - first, MOST_GROUPS);
    if (looks < mb_looks_in(job))
        most = min(most, (int)(adapter->range / TILE_PIXELS / TALLY_BYTES));
    Batch batch = {first, 1, .listed = job->items != NULL, .to_look = looks};
    budget -= paths_for(job, first, looks);
    while (batch.count < most && (budget -= paths_for(job, first + batch.count, looks)) >= 0)
        batch.count++;
    fit_window(adapter, job, &batch);
    return batch;
}
