// Lays the primitives out in the light cache.
#pragma once

#include "render/scene.h"

typedef MB_ARRAY(Chart) mb_charts;

// Gives each marble a probe, and each part that reflects light six charts as fine as the frame
// needs. Sets the frame's count of texels. False when memory runs
// out.
bool mb_lay_out_charts(mb_charts *charts, const mb_scene *scene, Frame *frame);
