#include "render/swatches.h"

#include "render/cpu/traversal.h"
#include "render/kernel/finishes.h"
#include "render/kernel/marble.h"
#include "render/kernel/studio.h"
#include "render/looks.h"

FUNCTION vec3 first_of(real3 v)
{
    return vec3(x_of(v)[0], y_of(v)[0], z_of(v)[0]);
}

vec3 mb_core_albedo(mb_color color, int pattern, vec3 normal)
{
    mb_pose rest = {0, MB_NO_ROTATION};
    Primitive marble = mb_marble_primitive(1, color, pattern, (mb_sweep){rest, rest, rest});
    return first_of(swirl(marble.color.xyz, marble.detail, spread(normal), 0));
}

vec3 mb_wood_albedo(const mb_part *box, int index, vec3 local, float texel)
{
    Pair at = grain_place(index, grain_axis(SHAPE_BOX, box->half_size), spread(local));
    return first_of(walnut(mb_material_look(MB_WALNUT).color, at, texel));
}

vec3 mb_sky_radiance(const Studio *studio, vec3 direction)
{
    static _Thread_local Frame frame;
    frame.studio = *studio;
    bind_buffers(&(mb_buffers){.frames = &frame}, NULL);
    return first_of(sky_radiance(spread(direction)));
}
