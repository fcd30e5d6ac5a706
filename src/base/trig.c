#include "base/trig.h"

#include <math.h>

double mb_sin(double angle)
{
    double half_turns = floor(angle / MB_PI + 0.5);
    double x = angle - half_turns * MB_PI;
    double series = 1;
    for (int n = 17; n > 1; n -= 2)
        series = 1 - series * x * x * (1.0 / (n * (n - 1)));
    return ((long long)half_turns & 1 ? -x : x) * series;
}

double mb_cos(double angle)
{
    return mb_sin(angle + MB_PI / 2);
}

double mb_atan2(double y, double x)
{
    double length = sqrt(x * x + y * y);
    if (length == 0)
        return 0;
    // From the nearest axis, each step adds the sine of the error, which cubes the error.
    double angle = fabs(x) < fabs(y) ? copysign(MB_PI / 2, y) : x < 0 ? copysign(MB_PI, y) : 0;
    for (int i = 0; i < 4; i++)
        angle += (y * mb_cos(angle) - x * mb_sin(angle)) / length;
    return angle;
}
