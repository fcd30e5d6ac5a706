// How many samples each quality takes.
#pragma once

#include "render/render.h"

// `marble_radius` is in pixels, at the depth in focus.
Effort mb_effort_for(const mb_render_options *options, float marble_radius);
