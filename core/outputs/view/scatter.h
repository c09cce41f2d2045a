/* The trees, bushes, stones and grass that are near enough to draw one by one. They are fixed to
 * the planet, and follow its cover. */
#ifndef CORE_OUTPUTS_VIEW_SCATTER_H
#define CORE_OUTPUTS_VIEW_SCATTER_H

#include "core/outputs/view/land.h"
#include "core/outputs/view/model.h"

typedef struct figure {
    float foot[3];   /* in view space */
    float height;    /* its model's scale */
    float across[2]; /* where its model's x points, along the ground, over that scale */
    float color[3];  /* linear */
    float sunlight;  /* the share that the land lets through */
    uint8_t model;
    bool in_view; /* or else it only casts a shadow */
} figure;

/* Those on one patch. */
typedef struct stand {
    const patch *ground;
    float4 east, north, up;
    float tallest;
    size_t count;
    figure *figures;
} stand;

typedef struct scatter {
    model models[MODEL_COUNT];
    stand *stands; /* the nearest first */
    struct ranked_stand {
        float sunward;
        size_t number;
    } * from_sun;
    size_t count;
    float tree_range; /* trees thin out towards this distance */
} scatter;

/* The most figures that a picture of this many pixels takes. */
size_t scatter_room(double pixels);

/* Fills a zeroed scatter. Call scatter_release whatever this returns. */
planet_status scatter_build(scatter *self, const land *ground, const float linear[256],
                            const planet_runner *runner);
void scatter_release(scatter *self);

/* The share of what could stand at a distance that is drawn. */
static inline float scatter_share(float range, float distance) {
    return range > 0 ? smoothstep(range, 0.55F * range, distance) : 0;
}

/* From a direction in a figure's model to one in view space, keeping about its length. */
static inline float4 figure_turn(const stand *place, const figure *self, float4 way) {
    return place->east * (way[0] * self->across[0] - way[1] * self->across[1]) +
           place->north * (way[0] * self->across[1] + way[1] * self->across[0]) +
           place->up * way[2];
}

static inline float4 figure_foot(const figure *self) {
    return (float4){self->foot[0], self->foot[1], self->foot[2]};
}

#endif
