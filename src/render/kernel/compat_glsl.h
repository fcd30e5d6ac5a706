// Gives GLSL the words of compat_c.h and lanes_c.h that it lacks. A lane is an invocation, and a
// block is eight neighbours in a workgroup.

#define FUNCTION
#define ROUTINE
#define UNROLLED

layout(constant_id = 2) const int BOUNCE = 0;

#define STRUCT(name) struct name

#define to_float(x) float(x)
#define to_int(x) int(x)
#define to_uint(x) uint(x)

#define square(x) ((x) * (x))
#define saturate(x) clamp(x, 0.0f, 1.0f)

#define real float
#define whole int
#define word uint
#define mask bool
#define real3 vec3

#define LANE_X int(gl_LocalInvocationIndex % 4U)
#define LANE_Y int(gl_LocalInvocationIndex / 4U % 2U)
#define EVERY_LANE true
#define NO_LANE false

#define to_real(x) float(x)
#define to_whole(x) int(x)
#define to_word(x) uint(x)

#define x_of(v) (v).x
#define y_of(v) (v).y
#define z_of(v) (v).z

#define any_lane(set) (set)
#define first_lane(values, set) (values)
#define choose(set, yes, no) ((set) ? (yes) : (no))
#define with_sign(magnitude, sign) \
    uintBitsToFloat(floatBitsToUint(magnitude) | (floatBitsToUint(sign) & 0x80000000U))

#define load_block(buffer, corner, stride) \
    buffer[(corner)-FIRST_BOUND(buffer) + LANE_Y * (stride) + LANE_X]
#define store_block(buffer, corner, stride, values) load_block(buffer, corner, stride) = (values)
#define gather(buffer, indices) buffer[indices].xyz
#define scatter(buffer, indices, values) buffer[indices] = vec4(values, 0.0f)

// Vulkan promises that lanes meet again after a branch only if their whole workgroup does. So they
// trade values at its barriers, which also works with subgroups of any size.
shared float traded[2][64];
int turn = 0; // a lane may start its next trade while another still reads this one

void trade(float value)
{
    turn ^= 1;
    traded[turn][gl_LocalInvocationIndex] = value;
    barrier();
}

// Every lane adds in the same order, so all get the same bits and go the same way afterward.
float block_mean(float value)
{
    trade(value);
    uint first = gl_LocalInvocationIndex & ~7U;
    precise float sum = 0.0f;
    for (uint lane = 0U; lane < 8U; lane++)
        sum += traded[turn][first + lane];
    return sum * 0.125f;
}

// Only for a pass whose workgroup is a tile.
bool any_block(bool set)
{
    trade(float(set));
    float sum = 0.0f;
    for (uint first = 0U; first < 64U; first += 8U)
        sum += traded[turn][first];
    return sum > 0.0f;
}
