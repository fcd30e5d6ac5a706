// Vectors, rotations and poses. Metres; x is to the right, y up and z toward the viewer.
#pragma once

#include <math.h>

#include "base/trig.h"

typedef float mb_vec3 __attribute__((ext_vector_type(3)));
// A unit quaternion, stored x, y, z, w.
typedef float mb_quat __attribute__((ext_vector_type(4)));

typedef struct {
    mb_vec3 position;
    mb_quat rotation;
} mb_pose;

typedef struct {
    mb_vec3 low, high;
} mb_bounds;

#define MB_VEC3(x, y, z) ((mb_vec3){(x), (y), (z)})
#define MB_X MB_VEC3(1, 0, 0)
#define MB_Y MB_VEC3(0, 1, 0)
#define MB_Z MB_VEC3(0, 0, 1)
#define MB_NO_ROTATION ((mb_quat){0, 0, 0, 1})

// Unlike fminf and fmaxf, these are one instruction.
static inline float mb_min(float a, float b)
{
    return a < b ? a : b;
}

static inline float mb_max(float a, float b)
{
    return a > b ? a : b;
}

static inline float mb_clamp(float x, float low, float high)
{
    return mb_min(mb_max(x, low), high);
}

static inline mb_vec3 mb_min3(mb_vec3 a, mb_vec3 b)
{
    return MB_VEC3(mb_min(a.x, b.x), mb_min(a.y, b.y), mb_min(a.z, b.z));
}

static inline mb_vec3 mb_max3(mb_vec3 a, mb_vec3 b)
{
    return MB_VEC3(mb_max(a.x, b.x), mb_max(a.y, b.y), mb_max(a.z, b.z));
}

static inline float mb_dot(mb_vec3 a, mb_vec3 b)
{
    mb_vec3 product = a * b;
    return product.x + product.y + product.z;
}

static inline mb_vec3 mb_cross(mb_vec3 a, mb_vec3 b)
{
    return a.yzx * b.zxy - a.zxy * b.yzx;
}

static inline float mb_length(mb_vec3 v)
{
    return sqrtf(mb_dot(v, v));
}

static inline mb_vec3 mb_normalize(mb_vec3 v)
{
    return v / mb_length(v);
}

static inline float mb_quat_dot(mb_quat a, mb_quat b)
{
    return mb_dot(a.xyz, b.xyz) + a.w * b.w;
}

static inline mb_quat mb_quat_normalize(mb_quat q)
{
    return q / sqrtf(mb_quat_dot(q, q));
}

// The rotation `first`, then `second`.
static inline mb_quat mb_quat_mul(mb_quat second, mb_quat first)
{
    mb_vec3 v = second.w * first.xyz + first.w * second.xyz + mb_cross(second.xyz, first.xyz);
    return (mb_quat){v.x, v.y, v.z, second.w * first.w - mb_dot(second.xyz, first.xyz)};
}

// Right-handed, about a unit axis.
static inline mb_quat mb_quat_about(mb_vec3 axis, double angle)
{
    mb_vec3 v = axis * (float)mb_sin(angle / 2);
    return (mb_quat){v.x, v.y, v.z, (float)mb_cos(angle / 2)};
}

static inline mb_vec3 mb_rotate(mb_quat q, mb_vec3 v)
{
    mb_vec3 twice = 2.0f * mb_cross(q.xyz, v);
    return v + q.w * twice + mb_cross(q.xyz, twice);
}

static inline mb_vec3 mb_unrotate(mb_quat q, mb_vec3 v)
{
    return mb_rotate(q * (mb_quat){-1, -1, -1, 1}, v);
}

static inline mb_vec3 mb_to_world(mb_pose pose, mb_vec3 local)
{
    return pose.position + mb_rotate(pose.rotation, local);
}

static inline mb_vec3 mb_to_local(mb_pose pose, mb_vec3 world)
{
    return mb_unrotate(pose.rotation, world - pose.position);
}

static inline mb_bounds mb_bounds_union(mb_bounds a, mb_bounds b)
{
    return (mb_bounds){mb_min3(a.low, b.low), mb_max3(a.high, b.high)};
}

// Corners are numbered 0 to 7, with a bit for each axis.
static inline mb_vec3 mb_bounds_corner(mb_bounds bounds, int corner)
{
    return MB_VEC3(corner & 1 ? bounds.high.x : bounds.low.x,
                   corner & 2 ? bounds.high.y : bounds.low.y,
                   corner & 4 ? bounds.high.z : bounds.low.z);
}
