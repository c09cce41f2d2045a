/* The interface of kernel.c, which is built once per instruction set. */
#ifndef CORE_FOUNDATIONS_KERNEL_KERNEL_H
#define CORE_FOUNDATIONS_KERNEL_KERNEL_H

#include "core/foundations/base/color.h"
#include "core/foundations/sphere/cube.h"

/* Directions to lattice coordinates: rotation, first frequency and, for simplex noise, the skew. */
typedef struct lattice_frame {
    vec3 axes[3];
    double origin[3];
    vec3 rotation[3]; /* alone */
} lattice_frame;

/* Each coordinate is high + low. High has 12 significant bits, as has an octave's scale, so their
 * product is exact in a float and the cell can be taken off it before any rounding. */
typedef struct lattice_batch {
    _Alignas(64) float high[3][BATCH];
    float low[3][BATCH];
    size_t count; /* a multiple of BATCH_LANES */
} lattice_batch;

static inline float keep_12_bits(float value) {
    union {
        float number;
        uint32_t bits;
    } view = {value};
    view.bits &= 0xFFFFF000U;
    return view.number;
}

typedef struct octave {
    float scale;
    float offset[3];
    uint32_t seed;
    bool fine;     /* coordinates are too large for the short way of finding the cell */
    bool delicate; /* its rounding could show beside the finest octave */
} octave;

/* An octave adds weight x shape(gain x noise). */
typedef struct octave_shape {
    planet_noise noise;
    planet_fractal fractal;
    float gain;
} octave_shape;

#define GULLIES_PER_CELL 1.0F

/* Ground that octaves of gullies are being cut into. Vectors are in the lattice's axes. */
typedef struct gully_batch {
    _Alignas(64) float up[3][BATCH];
    float slope[3][BATCH];
    float open[BATCH]; /* under 1 on crests and valley floors, which the next octave spares */
    float height[BATCH], crest[BATCH];
} gully_batch;

/* What an octave adds to each, and the slope that counts as level. */
typedef struct gully_weights {
    float height, crest, slope, level;
} gully_weights;

/* Ground that octaves of craters are being dug into. `up` is in the lattice's axes. */
typedef struct crater_batch {
    _Alignas(64) float up[3][BATCH];
    float wobble[BATCH]; /* a noise that keeps rims from being true circles */
    float height[BATCH], shade[BATCH];
} crater_batch;

typedef struct crater_weights {
    float height, shade;
    float curvature;  /* half a lattice cell over the planet's radius */
    float density;    /* the share of cells that hold one */
    float complexity; /* 1 for flat floors and central peaks */
} crater_weights;

/* The widest crater's diameter, in lattice cells. */
#define CRATER_WIDEST 0.8F

/* No octave is deeper or higher than this, in its weights. */
#define CRATER_PILE 1.25F

enum { RASTER_DEPTH_MAX = 2 };
typedef struct raster raster;

typedef struct noise_kernel {
    void (*place)(const lattice_frame *frame, const direction_batch *in, lattice_batch *out);
    void (*add_octave)(const lattice_batch *points, const octave *level, const octave_shape *shape,
                       float weight, float *sum);
    /* These two need a simplex frame. */
    void (*add_triple_octave)(const lattice_batch *points, const octave *level, float weight,
                              float (*sums)[BATCH]);
    void (*add_gully_octave)(const lattice_batch *points, const octave *level,
                             const gully_weights *weights, gully_batch *land);
    /* This needs a frame that is not. */
    void (*add_crater_octave)(const lattice_batch *points, const octave *level,
                              const crater_weights *weights, crater_batch *land);
    void (*place_on_cube)(int size, const direction_batch *points, cube_places *out);
    /* Reads each point from its own face alone. */
    void (*read_raster)(const raster *map, const cube_places *at, size_t count,
                        float4 out[][RASTER_DEPTH_MAX]);
    /* For up to BATCH positions in a row of `width`, each with its six or four neighbours in the
     * same array. `scale` brings them near to length 1. */
    void (*inner_normals)(const float *positions, size_t width, size_t count, bool hexagon,
                          float scale, float *out);
    /* The same, but for a false value at about one point in a million. Edition 1's seas, climates
     * and rivers were worked out from such values, and would move without them. */
    const struct noise_kernel *needled;
    bool wide; /* see wide.h */
} noise_kernel;

/* NULL where this build or this processor lacks the instruction set. */
const noise_kernel *noise_kernel_for(planet_isa isa);

#endif
