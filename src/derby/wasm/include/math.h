// Only functions whose results are exact, and so the same as natively. For the rest: base/trig.h.
#pragma once

#define INFINITY __builtin_inff()
#define NAN __builtin_nanf("")
#define isfinite __builtin_isfinite
#define isnan __builtin_isnan

// Each of these is one instruction.
float sqrtf(float x), fabsf(float x), floorf(float x), ceilf(float x), truncf(float x),
    rintf(float x), copysignf(float x, float sign);
double sqrt(double x), fabs(double x), floor(double x), ceil(double x), trunc(double x),
    rint(double x), copysign(double x, double sign);

float fminf(float a, float b), fmaxf(float a, float b);
double fmin(double a, double b), fmax(double a, double b);
