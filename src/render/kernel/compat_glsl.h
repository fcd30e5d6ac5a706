// Gives GLSL the few words that the kernel needs and that the two languages spell differently.
#define FUNCTION
#define ROUTINE

#define STRUCT(name) struct name

#define to_float(x) float(x)
#define to_int(x) int(x)
#define to_uint(x) uint(x)
#define to_vec4(v) vec4(v)
#define to_ivec4(v) ivec4(v)
#define to_uvec4(v) uvec4(v)

#define with_signs(magnitudes, signs) \
    uintBitsToFloat(floatBitsToUint(magnitudes) | (floatBitsToUint(signs) & 0x80000000U))
