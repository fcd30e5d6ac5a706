// Name labels. The leaders choose first from a few slots round their marbles; a label keeps its
// slot while that is clear, and glides when it has to move.
#include "derby/art/show.h"

enum {
    SMALL_FIELD = 12, // up to this many marbles all have labels
    LEADERS = 6,      // and otherwise this many do
    SLOTS = 10,
};

// In ems.
#define LONGEST_NAME 7.5f
#define HEIGHT 1.5f
#define PADDING 0.55f
#define DOT 0.7f // the marble's colour, before the name

#define LAG 0.07f // s

static float label_em(const mb_view *view)
{
    return mb_max(mb_min(view->screen.width / 38, view->screen.height / 48), view->screen.least_em);
}

static mb_xy marble_pixel(const mb_show *show, int marble)
{
    return mb_view_pixel(&show->view, MB_XY(show->runners[marble].x, show->runners[marble].y));
}

static mb_xy half_size(const mb_show *show, int marble)
{
    return MB_XY(mb_min(show->runners[marble].name_width, LONGEST_NAME) + DOT + 2 * PADDING,
                 HEIGHT) /
           2;
}

static mb_xy slot_offset(const mb_show *show, int marble, int slot)
{
    static const mb_xy ways[SLOTS] = {{0, -1},    {1, -0.7f}, {-1, -0.7f}, {0, -2},     {1, 0.4f},
                                      {-1, 0.4f}, {0, 1},     {1, -1.8f},  {-1, -1.8f}, {0, -3}};
    float clear = MB_DISC_RADIUS * show->view.scale / label_em(&show->view) + 0.3f;
    return ways[slot] * (half_size(show, marble) + clear);
}

// In pixels, and pushed back inside the screen's sides.
static mb_box label_box(const mb_show *show, int marble, mb_xy offset)
{
    float em = label_em(&show->view);
    mb_xy half = half_size(show, marble) * em, centre = marble_pixel(show, marble) + offset * em;
    centre.x = mb_clamp(centre.x, half.x + em / 4, show->view.screen.width - half.x - em / 4);
    return (mb_box){centre - half, centre + half};
}

static bool wants_label(const mb_show *show, int marble)
{
    const mb_runner *runner = &show->runners[marble];
    float y = marble_pixel(show, marble).y;
    // One who has a label keeps it for a few places more, so that labels do not flicker.
    int places = LEADERS + (show->labels[marble].opacity > 0.5f ? LEADERS / 2 : 0);
    return runner->name_width > 0 && runner->y < show->tower.bottom - 1.5f &&
           y > show->view.screen.covered && y < show->view.screen.height &&
           (show->count <= SMALL_FIELD || marble == show->picked ||
            runner->place < show->finished + places);
}

// The first clear slot, trying the present one first; or -1.
static int find_slot(const mb_show *show, int marble, const mb_box *taken, int count)
{
    int present = show->labels[marble].slot;
    // Going back to the top slot needs room to spare, or a label would dither between two.
    for (int attempt = -2; attempt < SLOTS; attempt++) {
        int slot = attempt == -2 ? 0 : attempt == -1 ? present : attempt, clashes = 0;
        float slack = attempt == -2 ? label_em(&show->view) : 1;
        mb_box box = label_box(show, marble, slot_offset(show, marble, slot));
        for (int i = 0; i < count; i++)
            clashes += i != marble && mb_boxes_meet(box, taken[i], slack);
        if (!clashes)
            return slot;
    }
    return -1;
}

void mb_place_labels(mb_show *show, float elapsed)
{
    // The labelled marbles, by number, and then the labels that have been placed.
    mb_box taken[2 * MB_RACE_MAX_MARBLES];
    float radius = MB_DISC_RADIUS * show->view.scale;
    int count = show->count;
    for (int marble = 0; marble < show->count; marble++) {
        mb_xy centre = wants_label(show, marble) ? marble_pixel(show, marble) : -INFINITY;
        taken[marble] = (mb_box){centre - radius, centre + radius};
    }
    for (int place = -1; place < show->count; place++) {
        int marble = place < 0 ? show->picked : show->ranking[place];
        if ((marble == show->picked) != (place < 0) || marble == MB_NO_MARBLE)
            continue;
        mb_label *label = &show->labels[marble];
        int slot = wants_label(show, marble) ? find_slot(show, marble, taken, count) : -1;
        if (slot >= 0) {
            mb_xy goal = slot_offset(show, marble, slot);
            label->slot = slot;
            label->offset +=
                (goal - label->offset) * (label->opacity > 0 ? mb_ease(elapsed, LAG) : 1);
            taken[count++] = label_box(show, marble, goal);
        }
        label->opacity =
            mb_clamp(label->opacity + (slot < 0 ? -elapsed : elapsed) / (3 * LAG), 0, 1);
    }
}

// It runs from inside the label to the marble's rim.
static void display_pointer(mb_show *show, int marble, mb_box box, float opacity)
{
    float em = label_em(&show->view);
    mb_xy centre = marble_pixel(show, marble);
    mb_xy root = {mb_clamp(centre.x, box.low.x + em, box.high.x - em),
                  (box.low.y + box.high.y) / 2};
    mb_xy way = (centre - root) / mb_max(mb_xy_length(centre - root), 1);
    mb_xy side = mb_xy_right(way) * em * 0.3f;
    mb_xy pointer[] = {root - side, centre - way * MB_DISC_RADIUS * show->view.scale, root + side};
    mb_display_polygon(&show->display, (mb_polygon){pointer, 3}, 0, 1,
                       mb_rgba_fade(MB_WHITE, opacity));
}

static void display_name(mb_show *show, int marble, mb_box box, float opacity)
{
    float em = label_em(&show->view);
    mb_xy dot = box.low + MB_XY(HEIGHT / 2 - 0.08f, HEIGHT / 2) * em;
    mb_display_box(&show->display, box, em, mb_rgba_fade(MB_WHITE, opacity));
    mb_display_box(&show->display, (mb_box){dot - em * 0.3f, dot + em * 0.3f}, em,
                   mb_rgba_fade(mb_look_color(show->runners[marble].look), opacity));
    mb_display_add(&show->display,
                   (mb_draw){MB_DRAW_TEXT, mb_rgba_fade(MB_DARK_INK, opacity), .first = marble,
                             .x = box.low.x + (PADDING + DOT) * em, dot.y, LONGEST_NAME * em, em});
}

void mb_display_labels(mb_show *show)
{
    for (int names = 0; names < 2; names++) {
        for (int place = show->count - 1; place >= 0; place--) {
            int marble = show->ranking[place];
            const mb_label *label = &show->labels[marble];
            if (label->opacity > 0 && !show->runners[marble].gone)
                (names ? display_name : display_pointer)(
                    show, marble, label_box(show, marble, label->offset), label->opacity);
        }
    }
}
