#include "render/effort.h"

#include "render/kernel/maths.h"

// Final's rates are for marbles of this many pixels in radius. Smaller ones make every block noisy,
// so each must be quieter for the same error over the frame. Larger ones leave the filters room.
#define USUAL_MARBLE 15.0f
#define LEAST_SCALE 0.28f
#define MOST_SCALE 1.3f

static const Effort draft = {.rates = 0.07f, .least = 2, .most = 8};
static const Effort final = {
    .rates = {0.27f, 0.37f, 0.28f, 0.3f}, .least = 4, .most = 128, .scouting = true};

static Effort exactly(int samples)
{
    return (Effort){.least = samples, .most = samples};
}

Effort mb_effort_for(const mb_render_options *options, float marble_radius)
{
    if (options->quality == MB_QUALITY_REFERENCE)
        return exactly(options->spp);
    Effort effort = options->quality == MB_QUALITY_DRAFT ? draft : final;
    if (options->quality == MB_QUALITY_FINAL)
        effort.rates *= clamp(powf(USUAL_MARBLE / marble_radius, 0.75f), LEAST_SCALE, MOST_SCALE);
    return options->hasty ? exactly(effort.least) : effort;
}
