// The walnut cabinet and its brass fittings. All of it is trim.
#include "machines/sorter/machine.h"

#define POST 0.06f
#define BAR_RADIUS 0.011f
#define PLINTH 0.3f
#define BEAD 0.028f // the brass frame around the picture

static void add_trim(mb_assembly *assembly, mb_material material, mb_vec3 corner, mb_vec3 opposite)
{
    mb_add_box(assembly, material, MB_WORLD_FRAME, corner, opposite)->trim = true;
}

static mb_bounds bounds_of_parts(const mb_assembly *assembly)
{
    mb_bounds all = {0};
    for (int i = 0; i < assembly->parts.count; i++) {
        const mb_part *part = &assembly->parts.items[i];
        all = mb_bounds_union(all, mb_part_bounds(part, part->pose));
    }
    return all;
}

// A panelled front, with the picture set into it.
static void add_picture_frame(const mb_layout *layout, mb_assembly *assembly, float half_inside)
{
    float half = ((float)layout->lanes * MB_LANE_PITCH + MB_FIN) / 2;
    float face = MB_LANE_WIDTH / 2 + MB_PANE, proud = face + 0.018f, top = layout->lanes_top;
    for (int side = -1; side <= 1; side += 2) {
        float edge = (float)side * half, bead = (float)side * (half + BEAD);
        add_trim(assembly, MB_WALNUT, MB_VEC3(bead, -BEAD, -face),
                 MB_VEC3((float)side * half_inside, top + BEAD, face));
        add_trim(assembly, MB_BRASS, MB_VEC3(edge, 0, -face), MB_VEC3(bead, top, proud));
    }
    add_trim(assembly, MB_BRASS, MB_VEC3(-half - BEAD, -BEAD, face),
             MB_VEC3(half + BEAD, 0, proud));
    add_trim(assembly, MB_BRASS, MB_VEC3(-half - BEAD, top, face + 0.012f),
             MB_VEC3(half + BEAD, top + BEAD, proud + 0.035f));
}

// Brass bars from side to side, which carry the hoppers and the drops.
static void add_bars(const mb_layout *layout, mb_assembly *assembly, float half_inside)
{
    mb_group_layout at = mb_make_group_layout(layout, 0);
    float behind_hopper = at.chamber.low.z - MB_PANE - BAR_RADIUS;
    float behind_drop = at.seat.z - MB_BORE - 0.012f - BAR_RADIUS;
    const mb_vec3 middles[] = {{0, at.chamber.low.y, behind_hopper},
                               {0, at.chamber.high.y + BAR_RADIUS + MB_PANE, at.rotor.z},
                               {0, at.seat.y + MB_LEVEL_HEIGHT, behind_drop}};
    for (int i = 0; i < MB_COUNT(middles); i++)
        mb_add_rod(assembly, MB_BRASS, middles[i] - MB_X * half_inside,
                   middles[i] + MB_X * half_inside, BAR_RADIUS)
            ->trim = true;
}

void mb_build_cabinet(const mb_layout *layout, mb_assembly *assembly)
{
    mb_bounds works = bounds_of_parts(assembly);
    float inside = mb_max(-works.low.x, works.high.x) + 0.02f, outside = inside + POST;
    float front = works.high.z + 0.02f, top = works.high.y + 0.05f, bottom = -BEAD - PLINTH;
    float post_front = mb_make_group_layout(layout, 0).rotor.z + 0.03f;
    add_picture_frame(layout, assembly, inside);
    add_bars(layout, assembly, inside);
    add_trim(assembly, MB_WALNUT, MB_VEC3(-outside, bottom, MB_BACK_WALL_Z - 0.03f),
             MB_VEC3(outside, top + POST, MB_BACK_WALL_Z));
    for (int side = -1; side <= 1; side += 2)
        add_trim(assembly, MB_WALNUT, MB_VEC3((float)side * inside, -BEAD, MB_BACK_WALL_Z),
                 MB_VEC3((float)side * outside, top, post_front));
    add_trim(assembly, MB_WALNUT, MB_VEC3(-outside, top, MB_BACK_WALL_Z),
             MB_VEC3(outside, top + POST, post_front));
    add_trim(assembly, MB_WALNUT, MB_VEC3(-outside, bottom, MB_BACK_WALL_Z),
             MB_VEC3(outside, -BEAD, post_front + 0.08f));
    mb_add_landmark(assembly, "machine", MB_VEC3(-outside, bottom, MB_BACK_WALL_Z),
                    MB_VEC3(outside, top + POST, front));
}
