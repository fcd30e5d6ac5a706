#include "derby/art/bake/copies.h"

// Free, on a rail or on a wall.
static int footing(const mb_wall *wall, int end)
{
    return wall->hosts[end] < 0 ? wall->hosts[end] : 0;
}

static bool matches(const mb_walls *walls, mb_copy copy)
{
    mb_xy flip = MB_XY(copy.mirrored ? -1 : 1, 1);
    mb_xy move = walls->walls[mb_copy_wall(copy, 0)].ends[copy.backward] -
                 walls->walls[copy.from.first].ends[0] * flip;
    for (int place = 0; place < copy.from.count; place++) {
        const mb_wall *from = &walls->walls[copy.from.first + place];
        const mb_wall *to = &walls->walls[mb_copy_wall(copy, place)];
        for (int end = 0; end < 2; end++)
            if (!mb_xy_same(from->ends[end] * flip + move, to->ends[end ^ copy.backward]) ||
                footing(from, end) != footing(to, end ^ copy.backward))
                return false;
    }
    return true;
}

void mb_each_copy(mb_walls *walls, void (*visit)(mb_walls *, mb_copy, void *), void *context)
{
    const mb_shape_walls *last = walls->shapes + walls->shape_count;
    for (const mb_shape_walls *from = walls->shapes; from < last; from++) {
        for (const mb_shape_walls *to = walls->shapes; to < last; to++) {
            if (from->count != to->count || from->closed != to->closed)
                continue;
            for (int way = 0; way < 4 * (to->closed ? to->count : 1); way++) {
                mb_copy copy = {*from, *to, way / 4, way & 1, way & 2};
                if (matches(walls, copy))
                    visit(walls, copy, context);
            }
        }
    }
}
