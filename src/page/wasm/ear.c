#include <string.h>

#include "page/wasm/page.h"

enum {
    MOST_HITS = 3, // a frame; in a crowd, more would only be a hiss
};

// In board units a second.
#define SOFTEST_HIT 0.8f
#define LOUDEST_HIT 12.0f

typedef struct {
    float level;    // to 1
    float pan;      // from -1 at the left rail to 1 at the right
    float material; // an mb_material
} page_hit;

static page_hit hits[MOST_HITS + 1]; // loudest first

static void touched(void *show, const mb_touch *touch)
{
    if (touch->speed < SOFTEST_HIT)
        return;
    float level = mb_min(touch->speed / LOUDEST_HIT, 1) * mb_show_heard(show, touch->at);
    int at = MOST_HITS;
    while (at > 0 && hits[at - 1].level < level)
        at--;
    if (at == MOST_HITS)
        return;
    memmove(hits + at + 1, hits + at, (MOST_HITS - 1 - at) * sizeof *hits);
    hits[at] = (page_hit){level, 2 * touch->at.x / MB_BOARD_WIDTH - 1,
                          mb_touch_material(page_art, touch->segment)};
}

void page_listen(mb_show *show, bool listening)
{
    memset(hits, 0, sizeof hits);
    mb_race_watch(show->race, listening ? touched : NULL, show);
}

const void *page_hits(void)
{
    return hits;
}
