/* Builds a stage's loops over points twice from one source: for the baseline vectors, and for AVX2,
 * which AVX-512 processors run too. Neither has a fused multiply-add, so both give the same bits.
 *
 *     static void shade(const job *self, float *restrict out) { ... }
 *     BUILD_WIDE(shade, (const job *self, float *restrict out), (self, out))
 *     ...
 *     WIDE(kernel, shade)(self, out);
 *
 * What the function calls is built wide with it, if that is in the same file or a header. */
#ifndef CORE_FOUNDATIONS_KERNEL_WIDE_H
#define CORE_FOUNDATIONS_KERNEL_WIDE_H

#include "core/foundations/kernel/kernel.h"

#if defined(__x86_64__)
#define BUILD_WIDE(function, parameters, arguments)                                   \
    __attribute__((target("avx2"), flatten)) static void function##_wide parameters { \
        function arguments;                                                           \
    }
#define WIDE(kernel, function) ((kernel)->wide ? function##_wide : (function))
#else
#define BUILD_WIDE(function, parameters, arguments)
#define WIDE(kernel, function) ((void)(kernel), (function))
#endif

#endif
