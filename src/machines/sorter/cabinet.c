// The sorter's cabinet and its brass fittings. All of it is trim.
#include "machines/cabinet.h"
#include "machines/sorter/machine.h"

#define BAR_RADIUS 0.011f

// Brass bars from side to side, which carry the hoppers and the drops.
static void add_bars(const mb_layout *layout, mb_assembly *assembly, float half_inside)
{
    mb_group_layout at = mb_make_group_layout(layout, 0);
    float behind_hopper = at.chamber.low.z - MB_PANE - BAR_RADIUS;
    float behind_drop = at.seat.z - MB_BORE - 0.012f - BAR_RADIUS;
    const mb_vec3 middles[] = {{0, at.chamber.low.y, behind_hopper},
                               {0, at.chamber.high.y + BAR_RADIUS + MB_PANE, at.rotor.z},
                               {0, at.seat.y + MB_LEVEL_HEIGHT, behind_drop}};
    for (int i = 0; i < MB_COUNT(middles) - layout->wheels; i++)
        mb_add_rod(assembly, MB_BRASS, middles[i] - MB_X * half_inside,
                   middles[i] + MB_X * half_inside, BAR_RADIUS)
            ->trim = true;
}

void mb_build_cabinet(const mb_layout *layout, mb_assembly *assembly)
{
    mb_cabinet cabinet = {.works = mb_assembly_bounds(assembly),
                          .scale = 1,
                          .picture_half_width = mb_picture_half_width(layout),
                          .picture_top = layout->lanes_top,
                          .face = MB_LANE_WIDTH / 2 + MB_PANE,
                          .back = MB_BACK_WALL_Z,
                          .post_front = mb_make_group_layout(layout, 0).rotor.z + 0.03f};
    mb_add_picture_frame(assembly, &cabinet);
    add_bars(layout, assembly, mb_cabinet_half_inside(&cabinet));
    mb_add_carcass(assembly, &cabinet);
}
