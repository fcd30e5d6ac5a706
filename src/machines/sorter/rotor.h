// What the vane feeder and the sorting wheel are both made of.
#pragma once

#include "machines/sorter/machine.h"

// Angles are from the top toward the front, the way the rotor turns.
static inline mb_vec3 mb_rotor_direction(float angle)
{
    return MB_VEC3(0, (float)mb_cos(angle), (float)mb_sin(angle));
}

// Vanes on the rotor's motor. At rest, a pocket is at the top and another at the bottom.
void mb_add_rotor(mb_site site, int pockets, float radius, float hub_radius, float stall_force);
// A curved sheet of glass around a rotor, between two angles.
void mb_add_housing(mb_assembly *assembly, mb_vec3 center, float length, float rotor_radius,
                    float from_angle, float to_angle);
