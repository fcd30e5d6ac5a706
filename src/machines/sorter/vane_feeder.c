// A four-pocket rotor that carries a row of marbles at a time from the funnel to the trough.
#include "machines/sorter/vane_feeder.h"

#include "machines/sorter/machine.h"

#define VANE 0.008f
#define HUB_RADIUS 0.02f // small enough to leave a marble its seat between two vanes
#define FRONT_OUTLET MB_DEGREES(135)
#define BACK_OUTLET MB_DEGREES(-135)

static void add_housing(mb_site site, float from_angle, float to_angle)
{
    mb_vec3 half = MB_X * (site.layout->pocket_length / 2);
    mb_part *shell =
        mb_add_tube(site.assembly, MB_GLASS, site.at->rotor - half, site.at->rotor + half,
                    mb_rotor_direction((from_angle + to_angle) / 2), MB_HOUSING_BORE, MB_PIPE_WALL);
    shell->half_slot = (float)MB_PI - (to_angle - from_angle) / 2;
}

void mb_build_vane_feeder(mb_site site)
{
    mb_vec3 center = site.at->rotor;
    float half_length = site.layout->pocket_length / 2;
    mb_motion turning =
        mb_fit_motor(site, MB_MOTOR_ROTOR, (mb_drive){.stalls = true}, MB_SPIN, MB_X);
    turning.pivot = center;

    // Two plates make four vanes. They rest as an X, with one pocket under the slot.
    for (int plate = 0; plate < 2; plate++) {
        mb_pose frame = {center, mb_quat_about(MB_X, MB_DEGREES(45 + 90 * plate))};
        mb_vec3 half = MB_VEC3(half_length - 0.002f, MB_ROTOR_RADIUS, VANE / 2);
        mb_add_box(site.assembly, MB_BRASS, frame, -half, half)->motion = turning;
    }
    mb_vec3 axle = MB_X * (half_length + MB_PANE + 0.001f);
    mb_add_rod(site.assembly, MB_BRASS, center - axle, center + axle, HUB_RADIUS)->motion = turning;
    add_housing(site, MB_CLOSING_LIP, FRONT_OUTLET);
    add_housing(site, BACK_OUTLET, MB_OPENING_LIP);

    for (int side = -1; side <= 1; side += 2) {
        mb_vec3 end = MB_X * (float)side;
        mb_add_rod(site.assembly, MB_BRASS, center + end * half_length,
                   center + end * (half_length + MB_PANE + 0.0005f), MB_HOUSING_BORE + 0.012f);
    }
}
