#include "core/stages/terrain/stack.h"

#include <stdlib.h>
#include <string.h>

#include "core/foundations/base/random.h"
#include "core/stages/terrain/vary.h"

/* However layers pile up or multiply, raw heights stay within this. */
#define RAW_MAX 10.0F

static bool shows_everywhere(const stack_layer *self) {
    return self->spec.mask.by == PLANET_MASK_NONE && self->spec.opacity == 1 &&
           !self->type->partial;
}

static planet_status prepare_mask(stack_layer *self, const stage_context *context) {
    const planet_mask *mask = &self->spec.mask;
    double ends[2] = {mask->from, mask->to}, unused;
    for (int i = 0; i < 2 && mask->by == PLANET_MASK_LATITUDE; i++)
        sin_cos_degrees(ends[i], &ends[i], &unused);
    self->mask_from = (float)ends[0];
    self->mask_to = fabs(ends[1] - ends[0]) < 1e-5 ? self->mask_from + 1e-5F : (float)ends[1];
    if (mask->by != PLANET_MASK_NOISE)
        return PLANET_OK;
    self->mask_noise = malloc(sizeof *self->mask_noise);
    if (!self->mask_noise)
        return PLANET_NO_MEMORY;
    const planet_noise_spec noise = {
        .octaves = 4, .frequency = mask->frequency, .lacunarity = 2.2, .persistence = 0.45};
    fractal_init(self->mask_noise, &noise, seed_named(context->seed, "mask"), context->kernel);
    return PLANET_OK;
}

planet_status stack_push(layer_stack *stack, const planet_layer *given, const layer_type *type,
                         const stage_context *context) {
    const planet_noise_spec *main_noise = &context->recipe->main_noise;
    stage_context own = *context;
    size_t place = stack->offered++;
    own.seed = seed_numbered(context->seed, given->seed ? (uint64_t)given->seed - 1 : place);
    if (layer_is_left_out(given, own.seed))
        return PLANET_OK;
    const planet_layer varied = layer_varied(given, own.seed), *spec = &varied;
    own.is_lowest = stack->count == 0;
    own.noise = spec->main ? *main_noise : spec->noise;
    own.noise.octaves = min_i(own.noise.octaves, main_noise->octaves);
    stack_layer *self = &stack->layers[stack->count++];
    *self = (stack_layer){.spec = *spec, .type = type};
    self->spec.clamp_min = isnan(spec->clamp_min) ? -INFINITY : spec->clamp_min;
    self->spec.clamp_max = isnan(spec->clamp_max) ? INFINITY : spec->clamp_max;
    self->spec.blend = type->fine ? PLANET_BLEND_ADD : spec->blend;
    memset(self->spec.images, 0, sizeof self->spec.images);
    self->state = calloc(1, self->type->state_bytes);
    stack->bytes += self->type->state_bytes + sizeof(fractal);
    planet_status status = self->state ? prepare_mask(self, &own) : PLANET_NO_MEMORY;
    return status == PLANET_OK ? self->type->prepare(self->state, spec, &own, &stack->bytes)
                               : status;
}

void stack_release(layer_stack *stack) {
    for (stack_layer *each = stack->layers; each < stack->layers + stack->count; each++) {
        if (each->state && each->type->release)
            each->type->release(each->state);
        free(each->state);
        free(each->mask_noise);
    }
}

/* How much of the layer each point takes, 0 to 1. */
static void find_shares(const stack_layer *self, const direction_batch *points, const float *below,
                        float *shares) {
    planet_mask_source by = self->spec.mask.by;
    if (by == PLANET_MASK_NOISE)
        fractal_evaluate(self->mask_noise, points, 0, shares);
    float from = self->mask_from, to = self->mask_to, opacity = (float)self->spec.opacity;
    for (size_t i = 0; i < points->count; i++) {
        float value = by == PLANET_MASK_NOISE    ? 2 * shares[i]
                      : by == PLANET_MASK_HEIGHT ? below[i]
                                                 : fabsf((float)points->y[i]);
        shares[i] = by == PLANET_MASK_NONE ? opacity : opacity * smoothstep(from, to, value);
    }
}

static inline float blended(planet_blend blend, float below, float value) {
    switch (blend) {
    case PLANET_BLEND_ADD:
        return below + value;
    case PLANET_BLEND_MULTIPLY:
        return below * value;
    case PLANET_BLEND_MIN:
        return min_f(below, value);
    case PLANET_BLEND_MAX:
        return max_f(below, value);
    default:
        return value;
    }
}

/* Layers add to these marks, and replace the others. */
static bool is_summed(terrain_mark mark) {
    return mark == MARK_SHADE || mark == MARK_FINE;
}

static void set_aside_fine(float weight, size_t count, layer_values *own) {
    for (size_t i = 0; i < count; i++) {
        own->marks[MARK_FINE][i] = own->height[i] * weight;
        own->height[i] = 0;
    }
    own->marked |= 1U << MARK_FINE;
}

/* Leaves the layer's values in own->height. */
static void evaluate_layer(const stack_layer *self, const direction_batch *points, double spacing,
                           layer_values *own) {
    const planet_layer *spec = &self->spec;
    own->marked = 0;
    self->type->evaluate(self->state, points, spacing, own);
    float weight = (float)spec->weight, offset = (float)spec->offset, shade = (float)spec->shade;
    if (self->type->fine) {
        set_aside_fine(weight, points->count, own);
        return;
    }
    float low = (float)spec->clamp_min, high = (float)spec->clamp_max;
    for (size_t i = 0; i < points->count; i++)
        own->height[i] = clamp_f(own->height[i], low, high) * weight + offset;
    if (shade == 0)
        return;
    bool shaded = own->marked >> MARK_SHADE & 1;
    for (size_t i = 0; i < points->count; i++)
        own->marks[MARK_SHADE][i] =
            (shaded ? own->marks[MARK_SHADE][i] : 0) + shade * own->height[i];
    own->marked |= 1U << MARK_SHADE;
}

/* Evaluates the layer only where its mask lets it through. */
static void blend_layer(const stack_layer *self, const direction_batch *points, double spacing,
                        layer_values *out) {
    float shares[BATCH];
    batch_subset open;
    layer_values own;
    find_shares(self, points, out->height, shares);
    size_t count = batch_select(points, shares, &open);
    /* Which marks a fine layer sets must not depend on the batch. */
    if (count == 0 && !self->type->fine)
        return;
    evaluate_layer(self, &open.points, spacing, &own);
    for (size_t i = 0; i < count; i++) {
        float *height = &out->height[open.source[i]];
        own.cover[i] = shares[open.source[i]] * (self->type->partial ? own.cover[i] : 1);
        *height = mix(*height, blended(self->spec.blend, *height, own.height[i]), own.cover[i]);
    }
    if (self->spec.blend == PLANET_BLEND_ALPHA && out->marked >> MARK_FINE & 1)
        for (size_t i = 0; i < count; i++)
            out->marks[MARK_FINE][open.source[i]] *= 1 - own.cover[i];
    for (terrain_mark mark = 0; mark < MARK_COUNT; mark++)
        for (size_t i = 0; own.marked >> mark & 1 && i < count; i++) {
            float *value = &out->marks[mark][open.source[i]];
            /* A region's climate is faded by MARK_REGION alone. */
            float share = mark > MARK_REGION
                              ? own.cover[i] / out->marks[MARK_REGION][open.source[i]]
                              : own.cover[i];
            *value = is_summed(mark) ? *value + share * own.marks[mark][i]
                                     : mix(*value, own.marks[mark][i], share);
        }
    out->marked |= own.marked;
}

/* The short way, for a layer that is simply added everywhere. */
static void add_layer(const stack_layer *self, const direction_batch *points, double spacing,
                      layer_values *out) {
    layer_values own;
    evaluate_layer(self, points, spacing, &own);
    for (size_t i = 0; i < points->count; i++)
        out->height[i] += own.height[i];
    for (terrain_mark mark = 0; mark < MARK_COUNT; mark++)
        for (size_t i = 0; own.marked >> mark & 1 && i < points->count; i++)
            out->marks[mark][i] = own.marks[mark][i] + (is_summed(mark) ? out->marks[mark][i] : 0);
    out->marked |= own.marked;
}

void stack_evaluate(const layer_stack *stack, const direction_batch *points, double spacing,
                    layer_values *out) {
    memset(out, 0, sizeof *out);
    for (const stack_layer *each = stack->layers; each < stack->layers + stack->count; each++) {
        bool plain = each->spec.blend == PLANET_BLEND_ADD && shows_everywhere(each);
        (plain ? add_layer : blend_layer)(each, points, spacing, out);
        for (size_t i = 0; i < points->count; i++)
            out->height[i] = clamp_f(out->height[i], -RAW_MAX, RAW_MAX);
    }
}

static double size_of(layer_bounds bounds) {
    return max_d(-bounds.low, bounds.high);
}

static layer_bounds blended_bounds(planet_blend blend, layer_bounds below, layer_bounds own) {
    double worse = max_d(below.omitted, own.omitted), product = size_of(below) * size_of(own);
    switch (blend) {
    case PLANET_BLEND_ADD:
        return (layer_bounds){below.low + own.low, below.high + own.high,
                              below.omitted + own.omitted};
    case PLANET_BLEND_MULTIPLY:
        return (layer_bounds){-product, product,
                              below.omitted * size_of(own) + own.omitted * size_of(below)};
    case PLANET_BLEND_MIN:
        return (layer_bounds){min_d(below.low, own.low), min_d(below.high, own.high), worse};
    case PLANET_BLEND_MAX:
        return (layer_bounds){max_d(below.low, own.low), max_d(below.high, own.high), worse};
    default:
        return own;
    }
}

/* An error in the height below moves a mask, whose steepest slope is 1.5. */
static double mask_shift(const stack_layer *self, layer_bounds below) {
    return self->spec.mask.by == PLANET_MASK_HEIGHT
               ? min_d(1.5 * below.omitted / fabs((double)self->mask_to - self->mask_from), 1)
               : 0;
}

static layer_bounds bounds_after(const stack_layer *self, layer_bounds below, double spacing) {
    const planet_layer *spec = &self->spec;
    if (self->type->fine)
        return below;
    layer_bounds own = self->type->bounds(self->state, spacing);
    /* Where a partial layer's values can change with the spacing, so can its cover. */
    double cover_omitted = self->type->partial ? min_d(own.omitted, 1) : 0;
    own.low = clamp_d(own.low, spec->clamp_min, spec->clamp_max);
    own.high = clamp_d(own.high, spec->clamp_min, spec->clamp_max);
    own.omitted = min_d(own.omitted, own.high - own.low);
    own = (layer_bounds){min_d(own.low * spec->weight, own.high * spec->weight) + spec->offset,
                         max_d(own.low * spec->weight, own.high * spec->weight) + spec->offset,
                         own.omitted * fabs(spec->weight)};
    layer_bounds full = blended_bounds(spec->blend, below, own);
    if (shows_everywhere(self))
        return full;
    layer_bounds either = {min_d(full.low, below.low), max_d(full.high, below.high),
                           max_d(full.omitted, below.omitted)};
    double effect = spec->blend == PLANET_BLEND_ADD ? size_of(own) : either.high - either.low;
    either.omitted += cover_omitted * effect;
    either.omitted += mask_shift(self, below) * effect;
    return either;
}

layer_bounds stack_bounds(const layer_stack *stack, double spacing) {
    layer_bounds total = {0};
    for (size_t i = 0; i < stack->count; i++) {
        total = bounds_after(&stack->layers[i], total, spacing);
        total = (layer_bounds){clamp_d(total.low, -RAW_MAX, RAW_MAX),
                               clamp_d(total.high, -RAW_MAX, RAW_MAX),
                               min_d(total.omitted, 2 * RAW_MAX)};
    }
    return total;
}

layer_bounds stack_fine_bounds(const layer_stack *stack, double spacing) {
    layer_bounds broad = {0};
    double reach = 0, omitted = 0;
    for (const stack_layer *each = stack->layers; each < stack->layers + stack->count; each++) {
        if (each->type->fine) {
            layer_bounds own = each->type->bounds(each->state, spacing);
            double weight = fabs(each->spec.weight);
            reach += weight * size_of(own);
            omitted += weight * (own.omitted + mask_shift(each, broad) * size_of(own));
        } else if (each->spec.blend == PLANET_BLEND_ALPHA) {
            double cover =
                each->type->partial ? each->type->bounds(each->state, spacing).omitted : 0;
            omitted += reach * min_d(cover + mask_shift(each, broad), 1);
        }
        broad = bounds_after(each, broad, spacing);
    }
    return (layer_bounds){-reach, reach, min_d(omitted, 2 * reach)};
}

double stack_shore(const layer_stack *stack) {
    for (size_t i = stack->count; i-- > 0;) {
        const stack_layer *each = &stack->layers[i];
        float own = each->type->shore ? each->type->shore(each->state) : NAN;
        if (!isnan(own))
            return own * each->spec.weight + each->spec.offset;
    }
    return NAN;
}

const voronoi *stack_regions(const layer_stack *stack) {
    for (size_t i = stack->count; i-- > 0;)
        if (stack->layers[i].type->regions)
            return stack->layers[i].type->regions(stack->layers[i].state);
    return NULL;
}
