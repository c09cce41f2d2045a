/* Brush images scattered over the sphere. */
#include "core/foundations/base/random.h"
#include "core/stages/layers/layers.h"
#include "core/stages/stamps/hits.h"

/* Of a child to its parent. */
#define CHILD_SIZE 0.55

typedef struct brushes_state {
    stamp_set set;
    bool summed; /* else each stamp is laid over those before */
    float low, high;
    const stamp *smallest[SHAPE_COUNT]; /* of each brush; may be NULL */
} brushes_state;

double planet_layer_coverage(const planet_layer *layer) {
    double radius = layer->size * DEGREE / 2;
    return layer->count * radius * radius / 4 * (1 + layer->children * CHILD_SIZE * CHILD_SIZE);
}

static planet_brush choose_brush(unsigned brushes, uint64_t *random) {
    while (true) {
        planet_brush kind = (planet_brush)(random_next(random) % SHAPE_COUNT);
        if (brushes >> kind & 1)
            return kind;
    }
}

static void add_stamp(brushes_state *self, const planet_layer *spec, planet_brush kind,
                      const brush *image, vec3 centre, double share, uint64_t *random) {
    stamp *made = &self->set.stamps[self->set.count++];
    *made = stamp_place(centre, random_heading(random, centre), share * spec->size);
    made->height = (float)(sqrt(share) * random_between(random, 1 - 0.5 * spec->variety, 1));
    made->falloff = (float)spec->falloff;
    made->brush = image;
    self->low = min_f(self->low, made->height * image->low);
    self->high = max_f(self->high, made->height * image->high);
    if (!self->smallest[kind] || made->radius < self->smallest[kind]->radius)
        self->smallest[kind] = made;
}

static planet_status scatter(brushes_state *self, const planet_layer *spec,
                             const stage_context *context) {
    uint64_t random = seed_named(context->seed, "stamps");
    const brush *image = NULL;
    for (int i = 0; i < spec->count; i++) {
        planet_brush kind = spec->images[0] ? 0 : choose_brush(spec->brushes, &random);
        if (!image || !spec->images[0])
            image =
                stamp_set_brush(&self->set, kind, spec->images[0], context->seed, context->kernel);
        if (!image)
            return PLANET_NO_MEMORY;
        /* Small stamps are the more common. */
        double large = random_between(&random, 0, 1),
               share = 1 - spec->variety * (1 - large * large);
        vec3 centre = random_direction(&random);
        add_stamp(self, spec, kind, image, centre, share, &random);
        for (int child = 0; child < spec->children; child++) {
            vec3 heading = random_heading(&random, centre);
            double distance = share * spec->size * DEGREE * random_between(&random, 0.2, 0.45);
            add_stamp(self, spec, kind, image, vec_unit(vec_step(centre, heading, distance)),
                      share * CHILD_SIZE, &random);
        }
    }
    return PLANET_OK;
}

static planet_status prepare(void *state, const planet_layer *spec, const stage_context *context,
                             size_t *bytes) {
    brushes_state *self = state;
    self->summed = spec->blend == PLANET_BLEND_ADD;
    planet_status status =
        stamp_set_init(&self->set, (size_t)spec->count * (size_t)(1 + spec->children), 1);
    if (status == PLANET_OK)
        status = scatter(self, spec, context);
    if (status == PLANET_OK)
        status = stamp_set_index(&self->set, context->kernel);
    *bytes += stamp_set_bytes(&self->set);
    return status;
}

/* Piled stamps rise ever more slowly, towards twice the height of one. */
static float ease_pile(float sum, float most) {
    float over = fabsf(sum) - most;
    return over > 0 ? copysignf(most + most * over / (most + over), sum) : sum;
}

typedef struct piles {
    bool summed;
    float sums[BATCH], covers[BATCH];
} piles;

static void pile_up(void *data, const stamp_hit *hits, size_t count) {
    piles *self = data;
    for (const stamp_hit *hit = hits; hit < hits + count; hit++) {
        float *sum = &self->sums[hit->point];
        *sum = hit->cover * hit->height + (self->summed ? *sum : *sum * (1 - hit->cover));
        self->covers[hit->point] = mix(self->covers[hit->point], 1, hit->cover);
    }
}

static void evaluate(const void *state, const direction_batch *points, double spacing,
                     layer_values *out) {
    const brushes_state *self = state;
    cap_list lists[BATCH];
    piles piled = {.summed = self->summed};
    cap_index_find(&self->set.index, points, lists);
    stamps_read(&self->set, points, lists, spacing, pile_up, &piled);
    for (size_t i = 0; i < points->count; i++) {
        float sum = piled.sums[i], total = piled.covers[i];
        /* The stack multiplies by the cover again. */
        float height = self->summed ? ease_pile(sum, sum > 0 ? self->high : -self->low) : sum;
        out->cover[i] = total;
        out->height[i] = total > 0 ? clamp_f(height / total, 2 * self->low, 2 * self->high) : 0;
    }
}

static layer_bounds bounds(const void *state, double spacing) {
    const brushes_state *self = state;
    double pile = self->summed ? 2 : 1;
    layer_bounds found = {pile * self->low, pile * self->high, 0};
    for (int kind = 0; kind < SHAPE_COUNT; kind++)
        if (self->smallest[kind] && !stamp_is_whole(self->smallest[kind], spacing))
            found.omitted = max_d(found.high - found.low, 1);
    return found;
}

static void release(void *state) {
    stamp_set_release(&((brushes_state *)state)->set);
}

const layer_type brushes_layer = {.state_bytes = sizeof(brushes_state),
                                  .partial = true,
                                  .prepare = prepare,
                                  .evaluate = evaluate,
                                  .bounds = bounds,
                                  .release = release};
