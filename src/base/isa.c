#include "base/isa.h"

#include <stdlib.h>
#include <string.h>

static mb_isa widest_supported(void)
{
#ifdef __x86_64__
    if (__builtin_cpu_supports("avx512vl") && __builtin_cpu_supports("avx512dq") &&
        __builtin_cpu_supports("avx512bw") && __builtin_cpu_supports("avx512cd"))
        return MB_ISA_AVX512;
    if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma") &&
        __builtin_cpu_supports("bmi2"))
        return MB_ISA_AVX2;
#endif
    return MB_ISA_BASELINE;
}

mb_isa mb_best_isa(void)
{
    mb_isa widest = widest_supported();
    const char *cap = getenv("MARBLES_ISA");
    for (mb_isa isa = MB_ISA_BASELINE; cap && isa < widest; isa++)
        if (strcmp(cap, mb_isa_name(isa)) == 0)
            return isa;
    return widest;
}

const char *mb_isa_name(mb_isa isa)
{
    static const char *const names[] = {"baseline", "avx2", "avx512"};
    return names[isa];
}
