/* Draws what is scattered, for the eye or for the sun. */
#ifndef CORE_OUTPUTS_VIEW_FIGURES_H
#define CORE_OUTPUTS_VIEW_FIGURES_H

#include "core/outputs/view/scatter.h"

/* Takes view space to a canvas's samples. The eye's has perspective and the sun's has none. */
typedef struct lens {
    float4 axes[3]; /* what x, y and z each add across, down and ahead */
    float4 origin;  /* added last */
    float scale;    /* samples in a length: at a distance of 1, if there is perspective */
    bool perspective;
} lens;

static inline float4 lens_turn(const lens *self, float4 way) {
    return self->axes[0] * way[0] + self->axes[1] * way[1] + self->axes[2] * way[2];
}

/* The canvas's `what` for a part of a figure. Patches' numbers are lower than any of these. */
typedef struct figure_part {
    uint16_t part;        /* a leaf, or MODEL_LEAVES and a face */
    uint16_t stand_after; /* its stand's number, and 1 */
    uint32_t figure;
} figure_part;

static inline uint64_t figure_part_pack(figure_part self) {
    return (uint64_t)self.stand_after << 48 | (uint64_t)self.figure << 16 | self.part;
}

static inline figure_part figure_part_unpack(uint64_t what) {
    return (figure_part){(uint16_t)what, (uint16_t)(what >> 48), (uint32_t)(what >> 16)};
}

lens lens_of_eye(const camera *eye, float samples_per_pixel);

/* Leaves out stands that are wholly nearer to the eye than `from`, or further than `to`. */
void figures_draw(const scatter *all, const lens *through, float from, float to, canvas *onto);

#endif
