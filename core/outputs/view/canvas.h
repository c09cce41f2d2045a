/* Rows of a picture, in which the nearest thing drawn at each sample is kept. */
#ifndef CORE_OUTPUTS_VIEW_CANVAS_H
#define CORE_OUTPUTS_VIEW_CANVAS_H

#include "core/outputs/view/patch.h"

typedef struct canvas {
    float scale; /* samples along a pixel's side */
    int width, first_row, rows;
    float *nearness; /* 0 where there is only sky */
    uint64_t *what;  /* whatever the drawer says is there; may be NULL */
} canvas;

/* Sizes are in samples. Call canvas_release whatever this returns. */
bool canvas_init(canvas *self, float scale, int width, int first_row, int rows);
bool canvas_init_plain(canvas *self, int width, int rows); /* with no `what` */
void canvas_release(canvas *self);

/* Whether nothing in a box of samples and nearness could show. */
bool canvas_hides(const canvas *self, float4 least, float4 most);

void canvas_draw_patch(canvas *self, const camera *eye, const patch *ground, uint64_t what);

/* Corners are as camera_project gives them, but in samples. Either side shows. */
void canvas_draw_triangle(canvas *self, float4 a, float4 b, float4 c, uint64_t what);

/* An oval with the area of a circle of this radius. `lean` runs from -1 to 1. */
void canvas_draw_leaf(canvas *self, float4 middle, float radius, float lean, uint64_t what);

#endif
