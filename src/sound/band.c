#include "sound/band.h"

static const float stereo_width = 0.9f; // 1 would put what is at the side in one ear
static const float nearest = 0.25f;     // m: nothing sounds nearer than this

mb_stereo mb_hear(const mb_band *band, mb_vec3 place)
{
    const mb_sound_options *options = &band->score->options;
    float side = 0, gain = 1;
    if (options->listen) {
        mb_vec3 toward = place - band->listener.position;
        gain = 1 / sqrtf(mb_dot(toward, toward) + nearest * nearest);
        side = 1.5f * gain * mb_dot(toward, band->listener.right);
    } else if (options->left != options->right) {
        side = 2 * (place.x - options->left) / (options->right - options->left) - 1;
    }
    float right = (1 + stereo_width * mb_clamp(side, -1, 1)) / 2;
    return gain * (mb_stereo){sqrtf(1 - right), sqrtf(right)};
}

size_t mb_first_time_from(const double *times, size_t stride, size_t count, double from)
{
    size_t low = 0;
    while (low < count) {
        size_t middle = (low + count) / 2;
        if (times[middle * (stride / sizeof *times)] < from)
            low = middle + 1;
        else
            count = middle;
    }
    return low;
}
