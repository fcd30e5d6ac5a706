// Sine and cosine with the same bits on every system, which libm does not promise.
#pragma once

#define MB_PI 3.14159265358979323846
#define MB_DEGREES(angle) ((float)((angle)*MB_PI / 180))

double mb_sin(double angle);
double mb_cos(double angle);
// The angle from +x to (x, y), in [-pi, pi].
double mb_atan2(double y, double x);
