#include "core/foundations/kernel/kernel.h"

const char *const planet_isa_names[PLANET_ISA_COUNT + 1] = {"scalar", "sse2", "avx2",
                                                            "avx512", "neon", NULL};

extern const noise_kernel kernel_scalar, kernel_sse2, kernel_avx2, kernel_avx512, kernel_neon;

const noise_kernel *noise_kernel_for(planet_isa isa) {
    switch (isa) {
    case PLANET_ISA_SCALAR:
        return &kernel_scalar;
#if defined(__x86_64__)
    case PLANET_ISA_SSE2:
        return &kernel_sse2;
    case PLANET_ISA_AVX2:
        return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma") ? &kernel_avx2
                                                                               : NULL;
    case PLANET_ISA_AVX512:
        return __builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512dq")
                   ? &kernel_avx512
                   : NULL;
#elif defined(__aarch64__)
    case PLANET_ISA_NEON:
        return &kernel_neon;
#endif
    default:
        return NULL;
    }
}

bool planet_isa_available(planet_isa isa) {
    return noise_kernel_for(isa) != NULL;
}

planet_isa planet_isa_best(void) {
    planet_isa best = PLANET_ISA_SCALAR;
    for (planet_isa isa = best; isa < PLANET_ISA_COUNT; isa++)
        if (planet_isa_available(isa))
            best = isa;
    return best;
}
