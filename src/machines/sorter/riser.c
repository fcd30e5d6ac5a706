// The way back for a reject: a pipe to the back of the cabinet, a belt that rolls the marble up a
// glass tube, and a pipe over into its own chamber. A belt takes a marble whenever it comes, so
// there is no bucket to miss and no queue to jam.
#include "machines/sorter/machine.h"

#define BEND 0.15f
#define PIPE_FALL 0.07f // over distance
#define BELT_SLOT MB_DEGREES(20)
#define BELT_HALF_WIDTH 0.009f // narrow, so that it does not hide the marble
#define BELT_THICKNESS 0.008f
#define BELT_SQUEEZE 0.0012f // how far a marble presses into the rubber
// A marble runs against the outside of the bore, and the belt against the marble.
#define PULLEY_RADIUS (BEND + MB_BORE - MB_DIAMETER + BELT_SQUEEZE)

static void add_pulley(mb_site site, mb_vec3 center, mb_motion belt)
{
    mb_motion turning = {MB_X, center, MB_SPIN, belt.drive, 1 / PULLEY_RADIUS};
    mb_vec3 half = MB_X * BELT_HALF_WIDTH;
    mb_add_rod(site.assembly, MB_RUBBER, center - half, center + half, PULLEY_RADIUS)->motion =
        turning;
    mb_part *hub = mb_add_rod(site.assembly, MB_BRASS, center - half * 1.3f, center + half * 1.3f,
                              PULLEY_RADIUS - 0.02f);
    hub->motion = turning;
    hub->trim = true;
}

static void add_belt(mb_site site, mb_vec3 bottom, mb_vec3 top)
{
    mb_motion rising = mb_fit_motor(site, MB_MOTOR_BELT, (mb_drive){0}, MB_BELT, MB_Y);
    add_pulley(site, bottom, rising);
    add_pulley(site, top, rising);
    for (int side = -1; side <= 1; side += 2) {
        mb_vec3 out = MB_Z * (float)side;
        mb_part *run =
            mb_add_panel(site.assembly, MB_RUBBER, bottom + out * PULLEY_RADIUS,
                         top + out * PULLEY_RADIUS, out, BELT_HALF_WIDTH, BELT_THICKNESS);
        run->motion = rising;
        run->motion.gear = (float)-side;
    }
}

void mb_build_riser(mb_site site)
{
    const mb_layout *layout = site.layout;
    const mb_group_layout *at = site.at;
    // A rail's pipe turns toward the back; a wheel's sets out that way.
    mb_vec3 turn = at->outlet;
    if (!layout->wheels)
        turn += (layout->heading - MB_Y * PIPE_FALL) * (BEND + 0.01f);
    mb_vec3 foot = turn + MB_VEC3(0, -PIPE_FALL, -1) * (turn.z - MB_RISER_Z);
    mb_vec3 head = MB_VEC3(foot.x, at->inlet.y, foot.z);
    head.y += PIPE_FALL * mb_length(at->inlet - head);
    mb_vec3 end = at->inlet + mb_normalize(at->inlet - head) * 0.035f;
    const mb_pipe_point way[] = {
        {.point = at->outlet},    {turn, MB_Y, BEND, false},
        {foot, MB_Z, BEND, true}, {head, 0, BEND, true},
        {.point = end},
    };
    mb_pipe_style style = MB_GLASS_PIPE(BELT_SLOT);
    if (layout->wheels) {
        style.wall = MB_LANE_PITCH / 2 - MB_BORE;
        mb_add_pipe(site.assembly, style, way + 1, MB_COUNT(way) - 1);
    } else {
        mb_add_pipe(site.assembly, style, way, MB_COUNT(way));
        mb_add_collar(site, at->outlet, layout->station, 0.012f);
    }

    // The lower pulley is at the centre of its bend. A marble coasts over the top, clear of the
    // upper.
    float top_setback = mb_bend_setback(foot, head, end, BEND) + 0.05f;
    add_belt(site, foot + MB_VEC3(0, mb_bend_setback(turn, foot, head, BEND), BEND),
             head + MB_VEC3(0, -top_setback, BEND));
}
