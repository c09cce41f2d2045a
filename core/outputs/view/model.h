/* The shapes of what stands on the ground. Each is about 1 high, with its foot at the origin and z
 * up. */
#ifndef CORE_OUTPUTS_VIEW_MODEL_H
#define CORE_OUTPUTS_VIEW_MODEL_H

#include "core/outputs/view/quick.h"

typedef enum model_kind {
    MODEL_CONIFER,
    MODEL_BROADLEAF,
    MODEL_BUSH,
    MODEL_STONE,
    MODEL_TUFT,
    MODEL_KIND_COUNT
} model_kind;

enum {
    MODEL_VARIANTS = 3,
    MODEL_COUNT = MODEL_KIND_COUNT * MODEL_VARIANTS,
    MODEL_BOUGHS = 96,
    MODEL_LEAVES = 128 * MODEL_BOUGHS,
    MODEL_FACES = 160
};

typedef struct leaf {
    float place[3];
    int8_t normal[3];
    uint8_t open; /* how much of the sky it sees */
} leaf;

typedef struct face {
    float4 corners[3], normal;
} face;

/* The first of a model's leaves, drawn larger, stand for them all. Leaf i is on bough i modulo
 * MODEL_BOUGHS. */
typedef struct model {
    model_kind kind;
    float4 middle; /* of a ball that holds it */
    float reach;
    float leaf_radius;           /* 0 for none */
    float4 boughs[MODEL_BOUGHS]; /* a ball round each, with its radius last */
    leaf leaves[MODEL_LEAVES];
    int face_count;
    int main_faces; /* the first ones, which are enough from afar */
    face faces[MODEL_FACES];
} model;

/* Fills a zeroed model. */
void model_grow(model *self, model_kind kind, uint64_t seed);

#endif
