#include "machines/cabinet.h"

// At scale 1.
#define POST 0.06f
#define PLINTH 0.3f
#define BEAD 0.028f // the brass frame around the picture

static void add_trim(mb_assembly *assembly, mb_material material, mb_vec3 corner, mb_vec3 opposite)
{
    mb_add_box(assembly, material, MB_WORLD_FRAME, corner, opposite)->trim = true;
}

mb_bounds mb_assembly_bounds(const mb_assembly *assembly)
{
    mb_bounds all = {0};
    for (int i = 0; i < assembly->parts.count; i++) {
        const mb_part *part = &assembly->parts.items[i];
        all = mb_bounds_union(all, mb_part_bounds(part, part->pose));
    }
    return all;
}

float mb_cabinet_half_inside(const mb_cabinet *cabinet)
{
    return mb_max(-cabinet->works.low.x, cabinet->works.high.x) + 0.02f * cabinet->scale;
}

void mb_add_picture_frame(mb_assembly *assembly, const mb_cabinet *cabinet)
{
    float half = cabinet->picture_half_width, top = cabinet->picture_top;
    float bead = BEAD * cabinet->scale, face = cabinet->face, proud = face + 0.018f;
    for (int side = -1; side <= 1; side += 2) {
        float inner = (float)side * half, outer = (float)side * (half + bead);
        add_trim(assembly, MB_WALNUT, MB_VEC3(outer, -bead, -face),
                 MB_VEC3((float)side * mb_cabinet_half_inside(cabinet), top + bead, face));
        add_trim(assembly, MB_BRASS, MB_VEC3(inner, 0, -face), MB_VEC3(outer, top, proud));
    }
    add_trim(assembly, MB_BRASS, MB_VEC3(-half - bead, -bead, face),
             MB_VEC3(half + bead, 0, proud));
    // Thin, or it would shade the top row.
    add_trim(assembly, MB_BRASS, MB_VEC3(-half - bead, top, face + 0.012f),
             MB_VEC3(half + bead, top + bead, proud));
}

void mb_add_carcass(mb_assembly *assembly, const mb_cabinet *cabinet)
{
    float post = POST * cabinet->scale, sill = -BEAD * cabinet->scale;
    float inside = mb_cabinet_half_inside(cabinet), outside = inside + post;
    float top = cabinet->works.high.y + 0.05f, bottom = sill - PLINTH * cabinet->scale;
    float back = cabinet->back, front = cabinet->post_front;
    add_trim(assembly, MB_WALNUT, MB_VEC3(-outside, bottom, back - 0.03f),
             MB_VEC3(outside, top + post, back));
    for (int side = -1; side <= 1; side += 2)
        add_trim(assembly, MB_WALNUT, MB_VEC3((float)side * inside, sill, back),
                 MB_VEC3((float)side * outside, top, front));
    add_trim(assembly, MB_WALNUT, MB_VEC3(-outside, top, back),
             MB_VEC3(outside, top + post, front));
    add_trim(assembly, MB_WALNUT, MB_VEC3(-outside, bottom, back),
             MB_VEC3(outside, sill, front + 0.08f));
    mb_add_landmark(assembly, "machine", MB_VEC3(-outside, bottom, back),
                    MB_VEC3(outside, top + post, cabinet->works.high.z + 0.02f));
}
