// Hot code is written once, compiled for each instruction set and picked at run time.
#pragma once

typedef enum {
    MB_ISA_BASELINE, // SSE2 or NEON
    MB_ISA_AVX2,
    MB_ISA_AVX512,
} mb_isa;

// The widest set that this processor runs, capped by MARBLES_ISA=baseline|avx2 if that is set.
mb_isa mb_best_isa(void);
const char *mb_isa_name(mb_isa isa);

// Names a function in a file that marbles_add_isa_sources compiles.
#define MB_ISA_NAME(name) MB_ISA_JOIN(name, MB_ISA)
#define MB_ISA_JOIN(name, isa) MB_ISA_PASTE(name, isa)
#define MB_ISA_PASTE(name, isa) name##_##isa

// `function_type MB_ISA_VARIANTS(name);` declares every build of it, and MB_ISA_PICK picks one.
#ifdef __x86_64__
#define MB_ISA_VARIANTS(name) name##_baseline, name##_avx2, name##_avx512
#define MB_ISA_PICK(name, isa) \
    ((isa) == MB_ISA_AVX512 ? name##_avx512 : (isa) == MB_ISA_AVX2 ? name##_avx2 : name##_baseline)
#else
#define MB_ISA_VARIANTS(name) name##_baseline
#define MB_ISA_PICK(name, isa) ((void)(isa), name##_baseline)
#endif
