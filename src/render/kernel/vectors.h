// Small tools for values that differ from lane to lane.
#ifndef MB_KERNEL_VECTORS_H
#define MB_KERNEL_VECTORS_H

#include "render/kernel/maths.h"

STRUCT(Ray)
{
    real3 origin, direction; // unit
    real time;               // from -1 as the shutter opens to 1 as it closes
};

STRUCT(Hit)
{
    real distance;   // FAR on a miss
    whole primitive; // NOTHING on a miss
};

STRUCT(Pair)
{
    real u, v;
};

FUNCTION Pair pair(real u, real v)
{
    Pair both;
    both.u = u;
    both.v = v;
    return both;
}

// The same vector in every lane.
FUNCTION real3 spread(vec3 v)
{
    return real3(v.x, v.y, v.z);
}

FUNCTION real3 triple(real x)
{
    return real3(x, x, x);
}

FUNCTION real3 scaled(real3 v, real factor)
{
    return v * triple(factor);
}

// The value in the lanes that are set, and 0 in the others.
FUNCTION real only(mask set, real value)
{
    real zero = 0.0f;
    return choose(set, value, zero);
}

FUNCTION real3 only3(mask set, real3 value)
{
    return choose(set, value, triple(0.0f));
}

FUNCTION real3 point_on(Ray ray, real distance)
{
    return ray.origin + scaled(ray.direction, distance);
}

FUNCTION real3 mirror(real3 direction, real3 normal)
{
    return direction - scaled(normal, 2.0f * dot(direction, normal));
}

FUNCTION real3 with_signs(real3 magnitudes, real3 signs)
{
    return real3(with_sign(x_of(magnitudes), x_of(signs)), with_sign(y_of(magnitudes), y_of(signs)),
                 with_sign(z_of(magnitudes), z_of(signs)));
}

FUNCTION vec3 block_mean3(real3 v)
{
    return vec3(block_mean(x_of(v)), block_mean(y_of(v)), block_mean(z_of(v)));
}

FUNCTION real fraction(real x)
{
    return x - floor(x);
}

// sin(2 pi turns) to within 0.001.
FUNCTION real wave(real turns)
{
    real x = 1.0f - 2.0f * fraction(turns);
    real parabola = 4.0f * x * (1.0f - abs(x));
    return parabola * (0.776f + 0.224f * abs(parabola));
}

// Takes two numbers in [0, 1) evenly onto the unit sphere above the height `lowest`.
FUNCTION real3 on_sphere(Pair numbers, real lowest)
{
    real z = 1.0f + (lowest - 1.0f) * numbers.v;
    real radius = sqrt(max(1.0f - z * z, 0.0f));
    return real3(wave(numbers.u + 0.25f) * radius, wave(numbers.u) * radius, z);
}

#endif
