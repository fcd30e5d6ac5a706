// The film's clock, shared by picture and sound: a flash of the result, the whole simulation at its
// own speed, and a hold on the result.
#pragma once

#include <math.h>

typedef struct {
    int fps;            // frame n is exposed around film time n / fps
    double flash, hold; // s; either may be 0
} mb_clock;

#define MB_USUAL_CLOCK ((mb_clock){.fps = 30, .flash = 0.7, .hold = 3})

static inline int mb_clock_frames(mb_clock clock, double simulated_seconds)
{
    return (int)ceil((clock.flash + simulated_seconds + clock.hold) * clock.fps);
}

// Of the whole film, which has a whole number of frames.
static inline double mb_clock_length(mb_clock clock, double simulated_seconds)
{
    return (double)mb_clock_frames(clock, simulated_seconds) / clock.fps;
}

static inline double mb_clock_film_time(mb_clock clock, double simulation_time)
{
    return clock.flash + simulation_time;
}

static inline double mb_clock_simulation_time(mb_clock clock, double film_time,
                                              double simulated_seconds)
{
    return film_time < clock.flash ? simulated_seconds
                                   : fmin(film_time - clock.flash, simulated_seconds);
}
