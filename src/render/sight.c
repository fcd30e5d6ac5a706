#include "render/sight.h"

static bool blocks(const mb_part *part, mb_vec3 from, mb_vec3 toward)
{
    mb_bounds box = mb_part_local_bounds(part);
    mb_vec3 start = mb_to_local(part->pose, from);
    mb_vec3 along = mb_to_local(part->pose, from + toward) - start;
    mb_vec3 to_low = (box.low - start) / along, to_high = (box.high - start) / along;
    mb_vec3 in = mb_min3(to_low, to_high), out = mb_max3(to_low, to_high);
    return mb_max(mb_max(in.x, in.y), mb_max(in.z, 0)) < mb_min(mb_min(out.x, out.y), out.z);
}

static bool is_clear(const mb_cast *cast, mb_vec3 from, mb_vec3 toward)
{
    for (int i = 0; i < cast->part_count; i++)
        if (cast->parts[i].material != MB_GLASS && blocks(&cast->parts[i], from, toward))
            return false;
    return true;
}

bool mb_marble_is_in_sight(const mb_cast *cast, mb_vec3 marble, mb_vec3 toward)
{
    // Either side will do, since a belt or a fin hides only part of it.
    mb_vec3 side = MB_X * (cast->marble_radius / 2);
    return is_clear(cast, marble - side, toward) || is_clear(cast, marble + side, toward);
}
