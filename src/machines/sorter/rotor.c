#include "machines/sorter/rotor.h"

#define VANE 0.008f // its thickness

void mb_add_housing(mb_assembly *assembly, mb_vec3 center, float length, float rotor_radius,
                    float from_angle, float to_angle)
{
    mb_vec3 half = MB_X * (length / 2);
    mb_part *shell = mb_add_tube(assembly, MB_GLASS, center - half, center + half,
                                 mb_rotor_direction((from_angle + to_angle) / 2),
                                 rotor_radius + MB_HOUSING_GAP, MB_PIPE_WALL);
    shell->half_slot = (float)MB_PI - (to_angle - from_angle) / 2;
}

void mb_add_rotor(mb_site site, int pockets, float radius, float hub_radius, float stall_force)
{
    mb_vec3 center = site.at->rotor;
    float half_length = site.layout->pocket_length / 2 - 0.002f;
    mb_motion turning =
        mb_fit_motor(site, MB_MOTOR_ROTOR, (mb_drive){.stall_force = stall_force}, MB_SPIN, MB_X);
    turning.pivot = center;
    // A plate makes two vanes.
    for (int plate = 0; plate < pockets / 2; plate++) {
        float angle = (float)((2 * plate + 1) * MB_PI / pockets);
        mb_pose frame = {center, mb_quat_about(MB_X, angle)};
        mb_vec3 half = MB_VEC3(half_length, radius, VANE / 2);
        mb_add_box(site.assembly, MB_BRASS, frame, -half, half)->motion = turning;
    }
    mb_vec3 axle = MB_X * (half_length + 0.001f);
    mb_add_rod(site.assembly, MB_BRASS, center - axle, center + axle, hub_radius)->motion = turning;
}
