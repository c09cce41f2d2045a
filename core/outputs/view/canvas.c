#include "core/outputs/view/canvas.h"

#include <stdlib.h>

enum { CORNERS = PATCH_CELLS + 1 };

/* A wall this many cells deep hangs from a patch's border, and hides the gap to a neighbour. */
#define SKIRT 3

bool canvas_init(canvas *self, float scale, int width, int first_row, int rows) {
    size_t count = (size_t)width * (size_t)rows;
    *self = (canvas){scale, width, first_row, rows, calloc(count, sizeof *self->nearness), NULL};
    self->what = calloc(count, sizeof *self->what);
    return self->nearness && self->what;
}

bool canvas_init_plain(canvas *self, int width, int rows) {
    *self = (canvas){1, width, 0, rows, calloc((size_t)width * (size_t)rows, sizeof(float)), NULL};
    return self->nearness;
}

void canvas_release(canvas *self) {
    free(self->nearness);
    free(self->what);
}

/* The first sample whose middle is past a coordinate, kept from `low` to `high`. */
static int first_past(float coordinate, int low, int high) {
    return (int)(clamp_f(coordinate, (float)low, (float)high) + 0.5F);
}

static inline void mark(canvas *self, size_t sample, float nearness, uint64_t what) {
    if (nearness > self->nearness[sample]) {
        self->nearness[sample] = nearness;
        if (self->what)
            self->what[sample] = what;
    }
}

void canvas_draw_leaf(canvas *self, float4 middle, float radius, float lean, uint64_t what) {
    int end = self->first_row + self->rows;
    int top = first_past(middle[1] - radius, self->first_row, end),
        bottom = first_past(middle[1] + radius, self->first_row, end);
    for (int row = top; row < bottom; row++) {
        float down = (float)row + 0.5F - middle[1], x = middle[0] + 1.3F * lean * down;
        float half = 1.15F * (radius - down * down / radius);
        size_t start = (size_t)(row - self->first_row) * (size_t)self->width;
        for (int column = first_past(x - half, 0, self->width),
                 right = first_past(x + half, 0, self->width);
             column < right; column++)
            mark(self, start + (size_t)column, middle[2], what);
    }
}

bool canvas_hides(const canvas *self, float4 least, float4 most) {
    int end = self->first_row + self->rows;
    int left = first_past(least[0], 0, self->width), right = first_past(most[0], 0, self->width);
    for (int row = first_past(least[1], self->first_row, end),
             bottom = first_past(most[1], self->first_row, end);
         row < bottom; row++) {
        const float *nearness =
            &self->nearness[(size_t)(row - self->first_row) * (size_t)self->width];
        int open = 0;
        for (int column = left; column < right; column++)
            open |= nearness[column] < most[2];
        if (open)
            return false;
    }
    return true;
}

/* To the columns, and a little more, between the edges that cross a row. */
static inline void narrow_to_edges(float4 from_x, float4 to_x, float4 from_down, float4 to_down,
                                   int *first, int *last) {
    int4 crosses = (from_down <= 0) != (to_down <= 0);
    float4 span = (float4)(((int4)(from_down - to_down) & crosses) | ((int4)all4(1) & ~crosses));
    float4 x = from_x + (to_x - from_x) * (from_down / span);
    float4 low = (float4)(((int4)x & crosses) | ((int4)all4(INFINITY) & ~crosses)),
           high = (float4)(((int4)x & crosses) | ((int4)all4(-INFINITY) & ~crosses));
    *first = first_past(min_f(low[0], min_f(low[1], low[2])) - 0.1F, *first, *last);
    *last = first_past(max_f(high[0], max_f(high[1], high[2])) + 0.1F, *first, *last);
}

void canvas_draw_triangle(canvas *self, float4 a, float4 b, float4 c, uint64_t what) {
    float4 least = min4(a, min4(b, c)), most = max4(a, max4(b, c));
    int end = self->first_row + self->rows;
    int top = first_past(least[1], self->first_row, end),
        bottom = first_past(most[1], self->first_row, end);
    if (top == bottom || least[2] == 0)
        return;
    int left = first_past(least[0], 0, self->width), right = first_past(most[0], 0, self->width);
    /* Two triangles work out their shared edge alike but for its sign, so nothing slips between. */
    const float4 from_x = {b[0], c[0], a[0]}, to_x = {c[0], a[0], b[0]},
                 from_y = {b[1], c[1], a[1]}, to_y = {c[1], a[1], b[1]},
                 nearness = {a[2], b[2], c[2]};
    for (int row = top; row < bottom; row++) {
        size_t start = (size_t)(row - self->first_row) * (size_t)self->width;
        float4 from_down = from_y - ((float)row + 0.5F), to_down = to_y - ((float)row + 0.5F);
        int first = left, last = right;
        if (right - left > 4)
            narrow_to_edges(from_x, to_x, from_down, to_down, &first, &last);
        for (int column = first; column < last; column++) {
            float x = (float)column + 0.5F;
            float4 share = (from_x - x) * to_down - (to_x - x) * from_down;
            float low = min_f(share[0], min_f(share[1], share[2])),
                  high = max_f(share[0], max_f(share[1], share[2]));
            if ((low < 0) == (high > 0))
                continue;
            mark(self, start + (size_t)column,
                 dot3(share, nearness) / (share[0] + share[1] + share[2]), what);
        }
    }
}

static float4 project(const canvas *self, const camera *eye, charted place) {
    return camera_project(eye, chart_to_view(eye, place)) * (float4){self->scale, self->scale, 1};
}

static void draw_skirt(canvas *self, const camera *eye, const patch *ground,
                       float4 corners[CORNERS][CORNERS], uint64_t what) {
    for (int side = 0; side < 4; side++) {
        float4 upper_before = {0}, lower_before = {0};
        for (int i = 0; i < CORNERS; i++) {
            int edge = side % 2 * PATCH_CELLS, column = side < 2 ? i : edge,
                row = side < 2 ? edge : i;
            charted foot = patch_place(ground, column, row);
            foot.height -=
                min_f(SKIRT * ground->cell, ground->high - ground->low + ground->cell / 8);
            float4 upper = corners[row][column], lower = project(self, eye, foot);
            canvas_draw_triangle(self, upper_before, upper, lower, what);
            canvas_draw_triangle(self, upper_before, lower, lower_before, what);
            upper_before = upper;
            lower_before = lower;
        }
    }
}

static bool faces_eye(float4 a, float4 b, float4 c) {
    return (b[0] - a[0]) * (c[1] - a[1]) < (b[1] - a[1]) * (c[0] - a[0]);
}

void canvas_draw_patch(canvas *self, const camera *eye, const patch *ground, uint64_t what) {
    float skirt = SKIRT * ground->cell * eye->focal /
                  max_f(length3(ground->centre) - ground->reach, ground->cell);
    if (!ground->in_view || (ground->bottom + skirt) * self->scale < (float)self->first_row ||
        (ground->top - 1) * self->scale > (float)(self->first_row + self->rows))
        return;
    float4 corners[CORNERS][CORNERS];
    for (int row = 0; row < CORNERS; row++)
        for (int column = 0; column < CORNERS; column++)
            corners[row][column] = project(self, eye, patch_place(ground, column, row));
    for (int row = 0; row < PATCH_CELLS; row++)
        for (int column = 0; column < PATCH_CELLS; column++) {
            const float4 *near = &corners[row][column], *far = &corners[row + 1][column];
            if (faces_eye(near[0], near[1], far[1]))
                canvas_draw_triangle(self, near[0], near[1], far[1], what);
            if (faces_eye(near[0], far[1], far[0]))
                canvas_draw_triangle(self, near[0], far[1], far[0], what);
        }
    draw_skirt(self, eye, ground, corners, what);
}
