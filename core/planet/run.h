/* Results, vectors and the caller's threads. Part of planet.h. */
#ifndef CORE_PLANET_RUN_H
#define CORE_PLANET_RUN_H

typedef enum planet_status {
    PLANET_OK,
    PLANET_INVALID,
    PLANET_NO_MEMORY,
    PLANET_CANCELLED
} planet_status;

/* A short phrase in English. */
const char *planet_status_text(planet_status status);

/* Of these headers, and of the library that was linked. */
#define PLANET_VERSION "1.1.0"
const char *planet_version(void);

typedef struct planet_vec3 {
    double x, y, z;
} planet_vec3;

typedef enum planet_isa {
    PLANET_ISA_SCALAR,
    PLANET_ISA_SSE2,
    PLANET_ISA_AVX2,
    PLANET_ISA_AVX512,
    PLANET_ISA_NEON,
    PLANET_ISA_COUNT
} planet_isa;

extern const char *const planet_isa_names[PLANET_ISA_COUNT + 1];
bool planet_isa_available(planet_isa isa);
planet_isa planet_isa_best(void);

/* The caller's threads. Either hook may be NULL; a NULL runner works on the calling thread. */
typedef struct planet_runner {
    /* Calls body(data, i) once for each i below count, in any order, and returns after the last. */
    void (*parallel_for)(void *context, size_t count, void (*body)(void *, size_t), void *data);
    bool (*cancelled)(void *context);
    void *context;
} planet_runner;

typedef planet_status (*planet_task)(void *data, size_t index);

/* Runs count tasks, skipping the rest once one fails or the runner cancels. */
planet_status planet_run(const planet_runner *runner, size_t count, planet_task task, void *data);

/* malloc that asks for huge pages when the block is large. Release with free(). */
void *planet_alloc(size_t bytes);

#endif
