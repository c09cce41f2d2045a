#include "core/outputs/view/land.h"

#include <stdlib.h>

#include "core/foundations/noise/fractal.h"

/* The root reaches this many radii each way: 152 degrees round the planet. */
#define CHART_REACH 8

/* Before anything is drawn, cells are split down to these. Out of view they are shares of the
 * distance. */
#define ROUGH_PIXELS 14.0F
#define SUNWARD_CELL 0.03F
#define UNSEEN_CELL 0.25F

/* Then a patch that shows is split while its cells cover more pixels than this, or are wider. */
#define FINE_AREA 1.7F
#define FINE_WIDTH 3.5F

enum { SKETCH_PIXELS = 3, SKETCH_ROWS_PER_TASK = 32, SKETCHES = 4 };

typedef struct candidate {
    float need; /* over 1 to be split */
    uint32_t number;
} candidate;

size_t land_room(double pixels) {
    return 600 + (size_t)(min_d(pixels, 3e6) / 700);
}

static float distance_to(const patch *ground) {
    return max_f(length3(ground->centre) - 0.7F * ground->reach, 1e-3F);
}

static bool is_below_horizon(const land *self, const patch *ground) {
    const camera *eye = self->eye;
    double floor =
        eye->radius + min_d(self->field->lowest_surface * eye->relief, eye->height - eye->altitude);
    double from = eye->radius + eye->height,
           to = max_d(eye->radius + min_f(ground->high + 2 * ground->cell, self->highest), floor);
    return length3(ground->centre) - ground->reach >
           sqrt(from * from - floor * floor) + sqrt(to * to - floor * floor);
}

/* Whether its shadow may fall in the picture. */
static bool is_sunward(const land *self, const patch *ground) {
    const camera *eye = self->eye;
    float4 away = -unit3((float4){eye->sun[0], eye->sun[1]});
    float drop = ground->high - min_f(ground->low, (float)(eye->height - eye->altitude));
    float length = min_f(drop / max_f(eye->sun[2], 0.05F), 8 * ground->reach);
    return camera_sees(eye, ground->centre + away * (length / 2), ground->reach + length / 2);
}

static float rough_need(const land *self, const patch *ground) {
    float angle = ground->cell / distance_to(ground);
    if (is_below_horizon(self, ground))
        return angle / UNSEEN_CELL;
    if (ground->in_view)
        return angle * max_f(self->eye->focal / ROUGH_PIXELS, 1 / SUNWARD_CELL);
    return angle / (is_sunward(self, ground) ? SUNWARD_CELL : UNSEEN_CELL);
}

static float fine_need(const land *self, const patch *ground, float pixels) {
    float width = ground->cell * self->eye->focal / distance_to(ground);
    /* One that is partly hidden, or out of the frame, needs as much as its neighbours. */
    float facing =
        fabsf(dot3(unit3(ground->centre), from_vec(chart_up(self->eye, ground->u, ground->v))));
    float area = max_f(pixels / (PATCH_CELLS * PATCH_CELLS), 0.8F * width * width * facing);
    return pixels > 0 ? max_f(sqrtf(area / FINE_AREA), width / FINE_WIDTH) : 0;
}

static bool can_split(const land *self, const patch *ground) {
    double finest = max_d(FINEST_SPACING * self->eye->radius, 0.05);
    return !ground->children &&
           ground->cell > min_d(1.4 * finest, max_d(distance_to(ground), self->eye->altitude) / 8);
}

static int neediest_first(const void *left, const void *right) {
    const candidate *a = left, *b = right;
    if (a->need != b->need)
        return a->need > b->need ? -1 : 1;
    return a->number < b->number ? -1 : 1;
}

static int by_number(const void *left, const void *right) {
    return ((const candidate *)left)->number < ((const candidate *)right)->number ? -1 : 1;
}

typedef struct families {
    const land *ground;
    size_t first;
} families;

static planet_status sample_family(void *data, size_t index) {
    const families *job = data;
    for (size_t i = 0; i < 4; i++)
        patch_sample(job->ground->patches[job->first + 4 * index + i], job->ground->field,
                     job->ground->eye);
    return PLANET_OK;
}

/* Splits the neediest of those that need it, until there are `limit` patches. */
static planet_status split(land *self, candidate *all, size_t limit, const planet_runner *runner) {
    size_t count = 0, first = self->count;
    for (size_t i = 0; i < first; i++)
        if (all[i].need > 1 && can_split(self, self->patches[i]))
            all[count++] = (candidate){all[i].need, (uint32_t)i};
    qsort(all, count, sizeof *all, neediest_first);
    count = min_size(count, limit > first ? (limit - first) / 4 : 0);
    /* Neighbours are sampled one after another, which the field does faster. */
    qsort(all, count, sizeof *all, by_number);
    for (size_t i = 0; i < count; i++) {
        patch *parent = self->patches[all[i].number];
        parent->children = malloc(4 * sizeof *parent);
        if (!parent->children)
            return PLANET_NO_MEMORY;
        for (int quarter = 0; quarter < 4; quarter++) {
            patch *child = self->patches[self->count++] = &parent->children[quarter];
            child->parent = parent;
            child->size = parent->size / 2;
            child->u = parent->u + (quarter & 1) * child->size;
            child->v = parent->v + (quarter >> 1) * child->size;
        }
    }
    return planet_run(runner, count, sample_family, &(families){self, first});
}

static planet_status sketch_rows(void *data, size_t index) {
    const land *self = data;
    canvas band = self->sketch;
    band.first_row = (int)index * SKETCH_ROWS_PER_TASK;
    band.rows = min_i(SKETCH_ROWS_PER_TASK, band.rows - band.first_row);
    band.nearness += (size_t)band.first_row * (size_t)band.width;
    band.what += (size_t)band.first_row * (size_t)band.width;
    memset(band.nearness, 0, (size_t)band.rows * (size_t)band.width * sizeof *band.nearness);
    for (size_t i = 0; i < self->count; i++)
        if (!self->patches[i]->children)
            canvas_draw_patch(&band, self->eye, self->patches[i], i);
    return PLANET_OK;
}

static planet_status split_by_distance(land *self, candidate *all, const planet_runner *runner) {
    planet_status status = PLANET_OK;
    for (size_t before = 0; status == PLANET_OK && before < self->count;) {
        before = self->count;
        for (size_t i = 0; i < self->count; i++)
            all[i].need = rough_need(self, self->patches[i]);
        status = split(self, all, self->room - self->room / 8, runner);
    }
    return status;
}

static planet_status split_by_sight(land *self, candidate *all, size_t limit,
                                    const planet_runner *runner) {
    const canvas *sketch = &self->sketch;
    planet_status status = planet_run(runner, divide_up((size_t)sketch->rows, SKETCH_ROWS_PER_TASK),
                                      sketch_rows, self);
    if (status != PLANET_OK)
        return status;
    memset(all, 0, self->count * sizeof *all);
    for (size_t i = 0; i < (size_t)sketch->width * (size_t)sketch->rows; i++)
        if (sketch->nearness[i] > 0)
            all[sketch->what[i]].need += SKETCH_PIXELS * SKETCH_PIXELS;
    for (size_t i = 0; i < self->count; i++)
        all[i].need = fine_need(self, self->patches[i], all[i].need);
    return split(self, all, limit, runner);
}

static planet_status grow(land *self, candidate *all, const planet_runner *runner) {
    patch *root = malloc(sizeof *root);
    if (!root)
        return PLANET_NO_MEMORY;
    self->patches[self->count++] = root;
    root->parent = NULL;
    root->u = root->v = -CHART_REACH * self->eye->radius;
    root->size = -2 * root->u;
    patch_sample(root, self->field, self->eye);
    planet_status status = split_by_distance(self, all, runner);
    for (size_t round = 1, before = 0;
         status == PLANET_OK && round <= SKETCHES && before < self->count; round++) {
        before = self->count;
        /* Some room is kept for the rounds to come, whose needs may be greater. */
        size_t spare = round < SKETCHES ? (self->room - self->count) / 4 : 0;
        status = split_by_sight(self, all, self->room - spare, runner);
    }
    return status;
}

static void find_crests(const land *self) {
    for (size_t i = self->count; i-- > 0;) {
        patch *ground = self->patches[i];
        ground->crest = ground->children ? -INFINITY : ground->high;
        for (int quarter = 0; ground->children && quarter < 4; quarter++)
            ground->crest = max_f(ground->crest, ground->children[quarter].crest);
    }
}

planet_status land_build(land *self, const planet_field *field, const camera *eye,
                         const planet_runner *runner) {
    *self = (land){.field = field,
                   .eye = eye,
                   .room = land_room((double)eye->width * eye->rows),
                   .highest = field->ceiling * eye->relief};
    self->patches = malloc(self->room * sizeof(patch *));
    candidate *all = malloc(self->room * sizeof *all);
    bool ready = canvas_init(&self->sketch, 1.0F / SKETCH_PIXELS,
                             (int)divide_up((size_t)eye->width, SKETCH_PIXELS), 0,
                             (int)divide_up((size_t)eye->rows, SKETCH_PIXELS));
    planet_status status =
        ready && self->patches && all ? grow(self, all, runner) : PLANET_NO_MEMORY;
    free(all);
    if (status != PLANET_OK)
        return status;
    find_crests(self);
    self->highest = -INFINITY;
    for (size_t i = 0; i < self->count; i++)
        if (!self->patches[i]->children &&
            !is_below_horizon(&(land){.field = field, .eye = eye, .highest = INFINITY},
                              self->patches[i]))
            self->highest = max_f(self->highest, self->patches[i]->high);
    return PLANET_OK;
}

void land_release(land *self) {
    if (self->count)
        free(self->patches[0]);
    for (size_t i = 1; i < self->count; i += 4)
        free(self->patches[i]);
    free(self->patches);
    canvas_release(&self->sketch);
}
