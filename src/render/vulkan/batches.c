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

// The most that an item can trace. A pass that traces none counts one a block.
static int paths_for(const mb_job *job, int item, int looks)
{
    if (IS_RAYLESS(job->pass))
        return BLOCKS_IN_ITEM(job->pass);
    int each = job->pass <= PASS_GATHER ? max(job->buffers.patches[item].samples, 1) : looks;
    return BLOCKS_IN_ITEM(job->pass) * BLOCK_LANES * each;
}

// Bytes of the planes.
typedef struct {
    VkDeviceSize start, end;
} stretch;

// What the blocks of a tile can reach. No other kind of item reaches any.
static stretch reach_of(const mb_job *job, int item)
{
    if (BLOCKS_IN_ITEM(job->pass) != TILE_BLOCKS)
        return (stretch){0, 0};
    const Frame *frame = job->buffers.frames;
    VkDeviceSize row =
        mb_plane_floats(frame) * sizeof(float) / (frame->tiles_down * TILE_SIZE + 2 * PLANE_MARGIN);
    VkDeviceSize start = row * mb_tile_at(frame, item).top;
    return (stretch){start, start + row * (TILE_SIZE + 2 * PLANE_MARGIN)};
}

static int item_at(const mb_job *job, int place)
{
    return job->items ? job->items[place] : place;
}

static stretch window_from(const mb_adapter *adapter, const mb_job *job, int first)
{
    VkDeviceSize size = mb_vk_aligned(mb_plane_floats(job->buffers.frames) * sizeof(float));
    VkDeviceSize range = MIN(size, adapter->range);
    VkDeviceSize start = reach_of(job, item_at(job, first)).start;
    start = MIN(start - start % MB_VK_ALIGNMENT, size - range);
    return (stretch){start, start + range};
}

Batch mb_plan_batch(const mb_adapter *adapter, const mb_job *job, int first)
{
    int budget = path_budget(adapter);
    int looks = min(max(budget / (BUSY_TILES * TILE_PIXELS), LEAST_LOOKS), mb_looks_in(job));
    stretch window = window_from(adapter, job, first);
    int most = min(job->count - first, MOST_GROUPS), count = 0;
    if (looks < mb_looks_in(job))
        most = min(most, (int)(adapter->range / TILE_PIXELS / TALLY_BYTES));
    for (; count < most; count++) {
        int item = item_at(job, first + count);
        stretch reach = reach_of(job, item);
        budget -= paths_for(job, item, looks);
        if (count > 0 && (budget < 0 || reach.start < window.start || reach.end > window.end))
            break;
    }
    return (Batch){first, count, .listed = job->items != NULL, .to_look = looks,
                   .window = (int)(window.start / sizeof(float))};
}
