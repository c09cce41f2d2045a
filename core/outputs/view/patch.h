/* A square of the chart, sampled from the field at one spacing. */
#ifndef CORE_OUTPUTS_VIEW_PATCH_H
#define CORE_OUTPUTS_VIEW_PATCH_H

#include "core/outputs/view/camera.h"

/* Nodes run from -1 to PATCH_CELLS + 1 each way: the outer ring is there to give slopes. */
enum { PATCH_SIDE = 32, PATCH_CELLS = PATCH_SIDE - 3, PATCH_NODES = PATCH_SIDE * PATCH_SIDE };

/* Shares and colours run from 0 to 255. */
typedef struct patch_node {
    uint8_t color[3]; /* sRGB */
    uint8_t gloss;
    uint8_t forest, grass, rock, snow;
    uint8_t sand, scree, road, glow;
    uint8_t warmth; /* 0 where trees are all conifers, 255 where they are all broadleaves */
    float depth;    /* of the water */
} patch_node;

typedef struct patch {
    double u, v, size;      /* its corner with the least of each, and its side */
    double per_cell;        /* cells in a length of chart */
    struct patch *parent;   /* NULL for the root */
    struct patch *children; /* four, by v and then u; NULL for a leaf */
    float cell;             /* about a cell's side on the ground */
    float low, high;        /* of its heights */
    float crest;            /* the highest of its leaves, once the land is built */
    float4 centre;          /* of a ball that holds it, in view space */
    float reach;            /* that ball's radius */
    float top, bottom;      /* the rows of the picture that it lies between */
    bool in_view;           /* it or its finer detail may be in the picture */
    bool has_land, has_plants;
    float height[PATCH_NODES]; /* of the ground or its water */
    patch_node nodes[PATCH_NODES];
} patch;

/* Fills in a patch whose square and parent are set. */
void patch_sample(patch *self, const planet_field *field, const camera *eye);

static inline int patch_index(int column, int row) {
    return (row + 1) * PATCH_SIDE + column + 1;
}

static inline charted patch_place(const patch *self, int column, int row) {
    double step = self->size * (1.0 / PATCH_CELLS);
    return (charted){self->u + column * step, self->v + row * step,
                     self->height[patch_index(column, row)]};
}

static inline bool patch_holds(const patch *self, double u, double v) {
    return u >= self->u && u < self->u + self->size && v >= self->v && v < self->v + self->size;
}

/* A place between four nodes. */
typedef struct patch_spot {
    int node;
    float across, along;
} patch_spot;

static inline patch_spot patch_locate(const patch *self, double u, double v) {
    float x = clamp_f((float)((u - self->u) * self->per_cell), 0, PATCH_CELLS - 1e-4F),
          y = clamp_f((float)((v - self->v) * self->per_cell), 0, PATCH_CELLS - 1e-4F);
    int column = (int)x, row = (int)y;
    return (patch_spot){patch_index(column, row), x - (float)column, y - (float)row};
}

static inline float patch_height(const patch *self, patch_spot at) {
    const float *near = &self->height[at.node], *far = near + PATCH_SIDE;
    return mix(mix(near[0], near[1], at.across), mix(far[0], far[1], at.across), at.along);
}

/* The rise for each length of chart along u and v. It changes smoothly from cell to cell. */
static inline float4 patch_slope(const patch *self, patch_spot at) {
    float4 corners[4];
    for (int i = 0; i < 4; i++) {
        const float *height = &self->height[at.node + i % 2 + i / 2 * PATCH_SIDE];
        corners[i] = (float4){height[1] - height[-1], height[PATCH_SIDE] - height[-PATCH_SIDE]};
    }
    return mix4(mix4(corners[0], corners[1], at.across), mix4(corners[2], corners[3], at.across),
                at.along) *
           (float)(0.5 * self->per_cell);
}

#endif
