// The film's clock, shared by picture and sound: a flash of the result, the whole simulation at its
// own speed, and a hold on the result.
#pragma once

#include <math.h>

#define MB_FILM_FPS 30
#define MB_FLASH_SECONDS 0.7
#define MB_HOLD_SECONDS 3.0

// Frame n is exposed around film time n / MB_FILM_FPS.
static inline int mb_film_frames(double simulated_seconds)
{
    return (int)ceil((MB_FLASH_SECONDS + simulated_seconds + MB_HOLD_SECONDS) * MB_FILM_FPS);
}

static inline double mb_film_time(double simulation_time)
{
    return MB_FLASH_SECONDS + simulation_time;
}

static inline double mb_simulation_time(double film_time, double simulated_seconds)
{
    return film_time < MB_FLASH_SECONDS ? simulated_seconds
                                        : fmin(film_time - MB_FLASH_SECONDS, simulated_seconds);
}
