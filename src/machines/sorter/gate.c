// A lane's gate: a shutter in the floor, and a chute from it down to the lane.
#include "machines/sorter/machine.h"

#define SHUTTER_STROKE 0.112f

// A shutter slides straight toward the viewer, so it stays out of every other lane's way.
static void add_shutter(mb_site site, int motor, mb_vec3 hole)
{
    const mb_layout *layout = site.layout;
    mb_pose floor = mb_frame(hole, MB_Z, layout->station);
    mb_motion sliding =
        mb_fit_motor(site, motor, (mb_drive){SHUTTER_STROKE, .stall_force = MB_USUAL_STALL_FORCE},
                     MB_SLIDE, MB_Z);
    mb_add_box(site.assembly, MB_COPPER, floor, MB_VEC3(-MB_HALF_HOLE, -MB_FLOOR, -MB_HALF_HOLE),
               MB_VEC3(MB_HALF_HOLE, 0, MB_HALF_HOLE + 0.012f))
        ->motion = sliding;
    mb_part *lip = mb_add_box(site.assembly, MB_COPPER, floor,
                              MB_VEC3(-MB_HALF_HOLE, -0.034f, MB_HALF_HOLE + 0.012f),
                              MB_VEC3(MB_HALF_HOLE, 0, MB_HALF_HOLE + 0.018f));
    lip->motion = sliding;
    lip->trim = true;
}

// It is square, because a marble that enters a round one sideways can orbit without falling.
static mb_beam add_chute(mb_site site, mb_vec3 hole)
{
    mb_vec3 top = hole - MB_Y * MB_CHUTE_GAP, bottom = MB_VEC3(hole.x, site.layout->lanes_top, 0);
    for (int side = -1; side <= 1; side += 2) {
        mb_vec3 to_pane = MB_Z * ((float)side * MB_HALF_HOLE),
                to_fin = MB_X * ((float)side * MB_HALF_HOLE);
        mb_add_panel(site.assembly, MB_GLASS, top + to_pane, bottom + to_pane, -to_pane,
                     MB_HALF_HOLE, MB_PIPE_WALL);
        // Narrow, so that it stays clear of the neighbouring groups' pipes.
        mb_add_panel(site.assembly, MB_STEEL, top + to_fin, bottom + to_fin, -to_fin, 0.02f,
                     MB_FIN / 2);
    }
    // By the time the shutter is back over the hole, a marble at this depth has cleared it.
    mb_vec3 mouth = top + mb_normalize(bottom - top) * (0.093f - MB_CHUTE_GAP);
    return mb_beam_across(mouth, MB_Z);
}

mb_beam mb_build_gate(mb_site site, int motor, mb_vec3 hole)
{
    add_shutter(site, motor, hole);
    return add_chute(site, hole);
}
