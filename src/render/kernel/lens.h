// The pinhole camera.
#ifndef MB_KERNEL_LENS_H
#define MB_KERNEL_LENS_H

#include "render/kernel/maths.h"

// Through a point of the image, in pixels from its top left corner.
FUNCTION Ray camera_ray(float x, float y, float time)
{
    Ray ray;
    ray.origin = frames[0].eye.xyz;
    ray.direction =
        normalize(frames[0].corner.xyz + frames[0].right.xyz * x + frames[0].down.xyz * y);
    ray.time = time;
    return ray;
}

// How many metres a pixel spans at a distance.
FUNCTION float pixel_width(float distance)
{
    return distance * frames[0].forward.w;
}

#endif
