#include "machines/cascade/layout.h"

#include "base/random.h"
#include "machines/cascade/cascade.h"

// About one place in this many is left empty in the hopper. A whole honeycomb sinks as one block,
// and crushes the marbles on the hinges.
#define PLACES_A_GAP 8
#define FIELD_BAYS 3.5f // from the hinges down to the mouth

// As measured. Marbles pack more loosely beside the walls.
static float heap_height(int lanes, int rows)
{
    return (float)rows * 0.856f * MB_CASCADE_DIAMETER * (1 + 0.6f / (float)lanes);
}

// Between the heap and the bin's mouth. A wide heap is less level, and a tall one less predictable.
static float headroom(const mb_cascade_layout *layout)
{
    return 0.4f + 0.03f * layout->half_width + 0.02f * layout->picture_height;
}

float mb_cascade_aspect(int lanes, int rows)
{
    return (float)lanes * MB_CASCADE_DIAMETER / heap_height(lanes, rows);
}

mb_cascade_layout mb_make_cascade_layout(int lanes, int rows)
{
    mb_cascade_layout layout = {.lanes = lanes,
                                .rows = rows,
                                .bays = lanes / MB_CASCADE_MIN_SIDE,
                                .half_width = (float)lanes * MB_CASCADE_RADIUS,
                                .picture_height = heap_height(lanes, rows)};
    layout.bay_width = 2 * layout.half_width / (float)layout.bays;
    layout.mouth = layout.picture_height + headroom(&layout);
    layout.hinges = layout.mouth + FIELD_BAYS * layout.bay_width;
    layout.top = mb_hopper_point(&layout, lanes * rows - 1).y + 2 * MB_CASCADE_DIAMETER;
    return layout;
}

mb_vec3 mb_bay_point(const mb_cascade_layout *layout, float across, float down)
{
    return MB_VEC3(across * layout->bay_width - layout->half_width,
                   layout->hinges - down * layout->bay_width, 0);
}

// A honeycomb whose layers lie against the glass and the back in turn. It is all but at rest: any
// slack would add up over hundreds of layers, and the top one would land hard.
mb_vec3 mb_hopper_point(const mb_cascade_layout *layout, int marble)
{
    const float radius = MB_CASCADE_RADIUS + MB_CASCADE_JITTER;
    // A narrow hopper's places are further apart, and it would cave in with as many gaps.
    int columns = layout->lanes - 1, filled = columns - (layout->lanes / PLACES_A_GAP - 1);
    int layer = marble / filled, shift = (int)(mb_mix((uint64_t)layer) % (uint64_t)columns);
    int column = (marble % filled * columns / filled + shift) % columns;
    float reach = layout->half_width - radius, lean = MB_CASCADE_HALF_DEPTH - radius;
    float pitch = 2 * reach / ((float)columns - 0.5f);
    float rise = 2 * sqrtf(radius * radius - pitch * pitch / 16 - lean * lean);
    return MB_VEC3(((float)column + (layer % 2 ? 0.5f : 0)) * pitch - reach,
                   layout->hinges + MB_PEG_RADIUS + radius + (float)layer * rise,
                   layer % 2 ? lean : -lean);
}
