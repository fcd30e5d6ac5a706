#include "recording/fit.h"

#include <math.h>

// Rounding moves a value by at most one quantum, so rest must allow a little more.
static const float rest_distance = 1.1f;
// A value that stays this close for some steps has not yet set off, or has already stopped.
static const float still_distance = 1.0f / 16;
static const int still_steps = 4;

static float squared(mb_float4 v)
{
    v *= v;
    v += v.zwxy;
    return v.x + v.y;
}

static mb_int4 rounded(mb_float4 v)
{
    return (mb_int4){(int)lrintf(v.x), (int)lrintf(v.y), (int)lrintf(v.z), (int)lrintf(v.w)};
}

// How many samples in a row, from `sample` on, are within `distance` of `center`.
static int count_near(const mb_float4 *sample, int direction, int limit, mb_float4 center,
                      float distance)
{
    int count = 0;
    for (; count < limit && squared(*sample - center) <= distance * distance; sample += direction)
        count++;
    return count;
}

// The sample that is furthest from the line between two keys, or 0 if all are close enough.
static int worst_sample(const mb_fit_window *window, int first, mb_float4 from, int last,
                        mb_float4 to)
{
    mb_float4 slope = (to - from) / (float)(last - first);
    float worst = window->tolerance * window->tolerance;
    int index = 0;
    for (int i = first + 1; i < last; i++) {
        mb_float4 point = from + slope * (float)(i - first);
        if (window->sphere > 0)
            point *= window->sphere / sqrtf(squared(point) + 1e-6f);
        float error = squared(point - window->samples[i]);
        if (error > worst) {
            worst = error;
            index = i;
        }
    }
    return index;
}

// Douglas-Peucker, from the track's last key to sample `last`. It splits where the path is furthest
// from straight, which is at impacts. Errors are measured from the rounded keys.
static void add_keys(mb_track_writer *track, const mb_fit_window *window, int last)
{
    int pending[MB_FIT_STEPS];
    pending[0] = last;
    for (int count = 1; count > 0;) {
        int end = pending[count - 1];
        mb_int4 to = rounded(window->samples[end]);
        int split =
            worst_sample(window, track->last.step - window->first_step,
                         mb_to_float4(track->last.value - window->origin), end, mb_to_float4(to));
        if (split) {
            pending[count++] = split;
        } else {
            mb_track_add(track, (mb_key){to + window->origin, window->first_step + end});
            count--;
        }
    }
}

void mb_fit(mb_track_writer *track, const mb_fit_window *window)
{
    const mb_float4 *samples = window->samples;
    int steps = window->steps;
    if (window->first_step == 0)
        mb_track_add(track, (mb_key){rounded(samples[0]) + window->origin, 0});
    mb_float4 held = mb_to_float4(track->last.value - window->origin);
    if (count_near(samples + 1, 1, steps, held, rest_distance) == steps)
        return;

    int start = count_near(samples + 1, 1, steps - 1, samples[0], still_distance);
    if (start < still_steps && track->last.step == window->first_step)
        start = 0;
    if (track->last.step < window->first_step + start)
        mb_track_add(track, (mb_key){track->last.value, window->first_step + start});
    int stopped =
        count_near(samples + steps - 1, -1, steps - start - 1, samples[steps], still_distance);
    add_keys(track, window, stopped < still_steps ? steps : steps - stopped);
}
