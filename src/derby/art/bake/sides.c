#include "derby/art/bake/sides.h"

#include "derby/art/bake/copies.h"

// A smaller share of a wall's contacts on one side is only marbles rounding its tip.
#define TWO_SIDED_SHARE 0.005

static void share_sides(mb_walls *walls, mb_copy copy, void *context)
{
    bool *known = context;
    for (int place = 0; place < copy.from.count; place++) {
        int from = copy.from.first + place, to = mb_copy_wall(copy, place);
        mb_side side = walls->walls[from].section.side;
        if (known[from] && (!known[to] || side == MB_PLATE)) {
            walls->walls[to].section.side = mb_copy_side(copy, side);
            known[to] = true;
        }
    }
}

// An untouched wall takes the side of the nearest touched one along its shape. A shape that
// nothing touched is solid underneath.
static void carry_on(mb_walls *walls, mb_shape_walls shape, const bool *known)
{
    mb_wall *list = walls->walls + shape.first;
    mb_side underneath =
        list[shape.count - 1].ends[1].x < list[0].ends[0].x ? MB_SOLID_LEFT : MB_SOLID_RIGHT;
    for (int i = 0; i < shape.count; i++) {
        int nearest = -1;
        for (int j = 0; j < shape.count; j++)
            if (known[shape.first + j] &&
                (nearest < 0 || (j - i) * (j - i) < (nearest - i) * (nearest - i)))
                nearest = j;
        list[i].section.side = nearest < 0 ? underneath : list[nearest].section.side;
    }
}

// Slabs on opposite hands would meet in a point, so the shorter becomes a plate between them.
static void part_opposites(mb_walls *walls)
{
    for (mb_wall *wall = walls->walls; wall < walls->walls + walls->count; wall++) {
        mb_wall *next = wall->next[1] == MB_FREE_END ? wall : &walls->walls[wall->next[1]];
        if (next->section.side * wall->section.side < 0)
            (next->length < wall->length ? next : wall)->section.side = MB_PLATE;
    }
}

void mb_choose_sides(mb_walls *walls, const mb_contacts *contacts)
{
    bool known[MB_MAX_MODULE_SEGMENTS] = {0};
    for (int i = 0; i < walls->count; i++) {
        mb_wall *wall = &walls->walls[i];
        double left = contacts[wall->segment].counts[wall->reversed];
        double right = contacts[wall->segment].counts[!wall->reversed];
        known[i] = left + right > 0;
        wall->section.side = fmin(left, right) > TWO_SIDED_SHARE * (left + right) ? MB_PLATE
                             : left > right                                       ? MB_SOLID_RIGHT
                                                                                  : MB_SOLID_LEFT;
    }
    mb_each_copy(walls, share_sides, known);
    for (int i = 0; i < walls->shape_count; i++) {
        mb_shape_walls shape = walls->shapes[i];
        mb_side enclosed = mb_enclosed_side(walls, shape);
        carry_on(walls, shape, known);
        for (int w = shape.first; w < shape.first + shape.count; w++) {
            known[w] = true;
            if (enclosed != MB_PLATE)
                walls->walls[w].section.side = enclosed;
        }
    }
    part_opposites(walls);
    mb_each_copy(walls, share_sides, known);
}
