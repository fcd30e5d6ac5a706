#include "render/tile_lists.h"

#include <string.h>

#include "render/tile.h"

static bool file(mb_tile_lists *lists, const Frame *frame, const Primitive *primitive, Entry entry)
{
    mb_footprint footprint;
    mb_find_footprint(&footprint, frame, primitive);
    int list = primitive->finish == FINISH_GLASS ? LIST_GLASS : LIST_OPAQUE;
    for (int row = footprint.rows.first; row <= footprint.rows.last; row++) {
        mb_run run = footprint.columns[row];
        for (int column = run.first; column <= run.last; column++) {
            int tile = row * frame->tiles_across + column;
            if (!mb_push(&lists->filings, (mb_filing){tile * LIST_COUNT + list, entry}))
                return false;
        }
    }
    return true;
}

// A counting sort of the filings by list, which keeps each list in order of depth.
static void gather(mb_tile_lists *lists, int count)
{
    int *starts = lists->starts.items;
    const mb_filing *filings = lists->filings.items;
    memset(starts, 0, (count + 1) * sizeof *starts);
    for (int i = 0; i < lists->filings.count; i++)
        starts[filings[i].list]++;
    for (int i = 0; i < count; i++)
        starts[i + 1] += starts[i];
    for (int i = lists->filings.count - 1; i >= 0; i--)
        lists->entries.items[--starts[filings[i].list]] = filings[i].entry;
}

bool mb_tile_lists_fill(mb_tile_lists *lists, const Frame *frame, const mb_primitives *primitives)
{
    int count = mb_tile_count(frame) * LIST_COUNT;
    if (!mb_reserve(&lists->starts, count + 1) ||
        !mb_reserve(&lists->by_depth, primitives->count + 1))
        return false;
    mb_keyed *by_depth = lists->by_depth.items;
    for (int i = 0; i < primitives->count; i++)
        by_depth[i] = (mb_keyed){mb_nearest_depth(frame, &primitives->items[i]) - 1e-3f, i};
    mb_sort_keyed(by_depth, primitives->count);
    lists->filings.count = 0;
    for (int i = 0; i < primitives->count; i++) {
        Entry entry = {by_depth[i].index, by_depth[i].key};
        if (!file(lists, frame, &primitives->items[entry.primitive], entry))
            return false;
    }
    if (!mb_reserve(&lists->entries, lists->filings.count))
        return false;
    gather(lists, count);
    lists->starts.count = count + 1;
    lists->entries.count = lists->filings.count;
    return true;
}

void mb_tile_lists_destroy(mb_tile_lists *lists)
{
    free(lists->starts.items);
    free(lists->entries.items);
    free(lists->by_depth.items);
    free(lists->filings.items);
}
