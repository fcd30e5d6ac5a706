// Sets up the studio's lamps around a machine.
#pragma once

#include "base/vec.h"
#include "render/buffers.h"

enum {
    MB_SOFTBOX_COUNT = 4 // one in each lane of a vec4; the first is the key light
};

// The mean radiance of a white marble core in the studio.
#define MB_LIGHT_LEVEL 1.48f

void mb_place_softboxes(mb_bounds machine, Lamp softboxes[MB_SOFTBOX_COUNT]);
// The front face of an LED.
Lamp mb_led_lamp(const Primitive *led);
// Gives each lamp a chance in proportion to its power, and describes the studio in the frame.
// The softboxes come first.
void mb_light_frame(Frame *frame, Lamp *lamps, int lamp_count);
