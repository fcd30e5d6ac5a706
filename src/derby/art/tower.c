#include "derby/art/view.h"

#define CHECKER 0.4f

mb_tower mb_board_tower(const mb_art *art, const mb_board *board)
{
    mb_tower tower = {art,           art->library->modules.count, .top = board->top, board->bottom,
                      board->finish, .length = board->finish};
    for (int i = 0; i < tower.count; i++) {
        tower.modules[i] = board->order[i];
        tower.tops[i] = board->tops[board->order[i]];
    }
    return tower;
}

mb_tower mb_module_tower(const mb_art *art, int module)
{
    float height = art->library->modules.items[module].height;
    float count = art->library->modules.count;
    return (mb_tower){art, 1, {module}, .bottom = height, INFINITY, module / count, height * count};
}

// The part of the board that is on screen, with room for what leans into it.
static mb_box visible(const mb_view *view)
{
    return (mb_box){mb_view_point(view, 0) - 0.5f,
                    mb_view_point(view, MB_XY(view->screen.width, view->screen.height)) + 0.5f};
}

static mb_rgba layer_tone(const mb_tones *tones, mb_layer layer)
{
    return (mb_rgba[MB_LAYER_COUNT]){
        [MB_LAYER_SHADOW] = tones->shadow,
        [MB_LAYER_UNDERCOAT] = mb_rgba_mix(tones->lip, tones->top, 0.5f),
        [MB_LAYER_CORE] = tones->band,
        [MB_LAYER_BAND] = tones->band,
        [MB_LAYER_LIP] = tones->lip,
    }[layer];
}

// A module has one colour, so that its joints have no seams.
static void display_layer(mb_display *display, const mb_tower *tower, const mb_view *view,
                          mb_layer layer)
{
    for (int i = 0; i < tower->count; i++) {
        const mb_faces *faces = &tower->art->modules[tower->modules[i]];
        float height = tower->art->library->modules.items[tower->modules[i]].height;
        mb_xy top = MB_XY(0, tower->tops[i]);
        mb_box seen = {visible(view).low - top, visible(view).high - top};
        if (seen.high.y < 0 || seen.low.y > height)
            continue;
        mb_tones tones = mb_tower_tones(tower, view, top.y + height / 2);
        for (int f = 0; f < faces->layers[layer].count; f++) {
            const mb_face *face = &faces->layers[layer].items[f];
            if (mb_boxes_meet(seen, face->box, 0))
                mb_display_polygon(display, mb_face_polygon(faces, face), mb_view_pixel(view, top),
                                   view->scale,
                                   layer == MB_LAYER_RECEDING
                                       ? mb_receding_tone(&tones, mb_face_normal(faces, face))
                                       : layer_tone(&tones, layer));
        }
    }
}

static mb_rgba rail_tone(const mb_tower *tower, const mb_view *view, float y, mb_layer layer)
{
    mb_tones tones = mb_tower_tones(tower, view, y);
    return layer == MB_LAYER_RECEDING ? tones.side : layer_tone(&tones, layer);
}

// A rail shades along its length.
static void display_rails(mb_display *display, const mb_tower *tower, const mb_view *view,
                          mb_layer layer)
{
    float from = mb_max(visible(view).low.y, tower->top);
    float to = mb_min(visible(view).high.y, tower->bottom);
    float width = layer == MB_LAYER_LIP ? MB_LIP_DEPTH : MB_MAX_DEPTH;
    mb_xy recede = MB_RECEDE * view->scale;
    for (int right = 0; right < 2 && from < to; right++) {
        mb_xy low = mb_view_pixel(view, MB_XY(right ? MB_BOARD_WIDTH : -width, from));
        mb_xy high = low + MB_XY(width, to - from) * view->scale;
        mb_polygon front = MB_RECTANGLE(low.x, low.y, high.x, high.y);
        // The side reaches a pixel under the front, so that no sky shows between them.
        mb_convex side =
            mb_convex_sweep(MB_RECTANGLE(high.x - 1, low.y, high.x, high.y), 0, recede);
        const mb_xy *edge = front.corners;
        mb_xy cap[] = {edge[1], edge[0], edge[0] + recede, edge[1] + recede};
        mb_display_gradient(display, layer == MB_LAYER_RECEDING ? MB_POLYGON(&side) : front, low.y,
                            high.y, rail_tone(tower, view, from, layer),
                            rail_tone(tower, view, to, layer));
        if (layer == MB_LAYER_RECEDING && from == tower->top)
            mb_display_polygon(display, (mb_polygon){cap, 4}, 0, 1,
                               mb_tower_tones(tower, view, from).top);
    }
}

// It is painted on the back wall and centred on the kernel's line.
static void display_finish(mb_display *display, const mb_tower *tower, const mb_view *view)
{
    if (tower->finish < visible(view).low.y || tower->finish > visible(view).high.y)
        return;
    mb_xy origin = mb_view_pixel(view, MB_XY(0, tower->finish - CHECKER));
    int columns = (int)rintf(MB_BOARD_WIDTH / CHECKER);
    mb_display_polygon(display, MB_RECTANGLE(0, 0, columns, 2), origin, view->scale * CHECKER,
                       0xfffdf7ff);
    for (int x = 0; x < columns; x++)
        mb_display_polygon(display, MB_RECTANGLE(x, x % 2, x + 1, x % 2 + 1), origin,
                           view->scale * CHECKER, 0x2b2350ff);
}

void mb_display_back_wall(mb_display *display, const mb_tower *tower, const mb_view *view)
{
    float from = mb_max(visible(view).low.y, tower->top);
    float to = mb_min(visible(view).high.y, tower->bottom);
    mb_tones tones = mb_tower_tones(tower, view, from);
    mb_xy back = mb_view_pixel(view, MB_RECEDE);
    bool shown = !view->screen.transparent && from < to;
    if (shown)
        mb_display_polygon(display, MB_RECTANGLE(0, from, MB_BOARD_WIDTH, to), back, view->scale,
                           tones.back_wall);
    display_finish(display, tower, view);
    if (!shown)
        return;
    mb_xy fall = MB_SHADOW - MB_RECEDE,
          of_rail[] = {{0, from}, {fall.x, from + fall.y}, {fall.x, to}, {0, to}};
    mb_display_polygon(display, (mb_polygon){of_rail, 4}, back, view->scale, tones.shadow);
    display_layer(display, tower, view, MB_LAYER_SHADOW);
}

// The rails bound everything: no face is behind their sides or in front of their fronts.
void mb_display_tower(mb_display *display, const mb_tower *tower, const mb_view *view)
{
    display_rails(display, tower, view, MB_LAYER_RECEDING);
    for (int layer = MB_LAYER_UNDERCOAT; layer < MB_LAYER_COUNT; layer++)
        display_layer(display, tower, view, layer);
    display_rails(display, tower, view, MB_LAYER_BAND);
    display_rails(display, tower, view, MB_LAYER_LIP);
}
