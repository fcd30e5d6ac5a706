// The cascade's parts and motors.
#pragma once

#include "machines/assembly.h"
#include "machines/cascade/layout.h"

enum {
    MB_DRIVE_DOORS,  // radians open
    MB_DRIVE_PLATES, // radians from one end of their rocking
    MB_DRIVE_FLOOR,  // metres sunk
    MB_CASCADE_DRIVES,
};

#define MB_DOOR_STROKE MB_DEGREES(80)
#define MB_PLATE_STROKE MB_DEGREES(56)

extern const mb_surface mb_cascade_surfaces[MB_MATERIAL_COUNT];

void mb_build_cascade(const mb_cascade_layout *layout, mb_assembly *assembly);
