/* Builds a file into the program, followed by a NUL. The Makefile must list it as
 * a prerequisite. */
#ifndef API_BASE_EMBED_H
#define API_BASE_EMBED_H

#include <stddef.h>
#include <stdint.h>

#define EMBED(name, path)                                               \
    __asm__(".section .rodata\n" #name ": .incbin \"" path "\"\n" #name \
            "_end: .byte 0\n.previous");                                \
    extern const char name[], name##_end[] /* NOLINT(bugprone-macro-parentheses): a declaration */

#define EMBEDDED_SIZE(name) ((size_t)((uintptr_t)name##_end - (uintptr_t)(name)))

#endif
