#include "core/stages/stamps/strokes.h"

#include <stdlib.h>

enum { BLOCK_STAMPS = 32 };

static planet_status place_brush(strokes *self, const planet_recipe *recipe, size_t number,
                                 uint64_t seed, const noise_kernel *kernel) {
    const planet_stroke *each = &recipe->strokes[number];
    double sine, cosine;
    sin_cos_degrees(each->rotation, &sine, &cosine);
    vec3 centre = planet_direction(each->lat, each->lon),
         east = planet_direction(0, each->lon + 90);
    stamp *made = &self->set.stamps[number];
    *made = stamp_place(centre, vec_step(vec_scale(vec_cross(centre, east), cosine), east, sine),
                        each->size);
    made->height = (float)each->height;
    made->falloff = (float)each->falloff;
    if (each->brush == PLANET_BRUSH_FLATTEN && !each->image)
        return PLANET_OK;
    if (each->image && !each->image->samples)
        return PLANET_INVALID;
    made->brush = stamp_set_brush(&self->set, each->brush, each->image, seed, kernel);
    return made->brush ? PLANET_OK : PLANET_NO_MEMORY;
}

static planet_status allocate(strokes *self, const planet_recipe *recipe) {
    size_t images = 0, stamps = self->count = recipe->stroke_count;
    for (size_t i = 0; i < stamps; i++)
        images += recipe->strokes[i].image != NULL;
    self->caps = calloc(stamps + 1, sizeof *self->caps);
    self->blocks = calloc(stamps / BLOCK_STAMPS + 1, sizeof *self->blocks);
    self->set.count = stamps;
    return self->caps && self->blocks ? stamp_set_init(&self->set, stamps, images)
                                      : PLANET_NO_MEMORY;
}

planet_status strokes_init(strokes *self, const planet_recipe *recipe, uint64_t seed,
                           const noise_kernel *kernel) {
    self->amplitude = planet_recipe_amplitude(recipe);
    planet_status status = allocate(self, recipe);
    for (size_t i = 0; i < recipe->stroke_count && status == PLANET_OK; i++)
        status = place_brush(self, recipe, i, seed, kernel);
    return status;
}

void strokes_copy_fit(strokes *self, const strokes *from, size_t count) {
    for (size_t i = 0; i < count; i++) {
        self->set.stamps[i].height = from->set.stamps[i].height;
        self->set.stamps[i].step = from->set.stamps[i].step;
    }
}

void strokes_enter(strokes *self, size_t stroke) {
    const stamp *each = &self->set.stamps[stroke];
    self->caps[stroke] = (cap){each->centre, 1.0001 * each->radius};
    if (stroke % BLOCK_STAMPS == 0)
        self->blocks[stroke / BLOCK_STAMPS] = EMPTY_BOX;
    cap_box_add(&self->blocks[stroke / BLOCK_STAMPS], &self->caps[stroke]);
}

planet_status strokes_index(strokes *self) {
    return cap_tree_build(&self->tree, self->caps, self->count);
}

size_t strokes_bytes(const strokes *self) {
    return stamp_set_bytes(&self->set) + cap_tree_bytes(&self->tree) +
           self->count * (sizeof *self->caps + sizeof(cap_box) / BLOCK_STAMPS);
}

void strokes_release(strokes *self) {
    stamp_set_release(&self->set);
    cap_tree_release(&self->tree);
    free(self->caps);
    free(self->blocks);
}

size_t strokes_next_near(const strokes *self, size_t from, size_t end, vec3 centre, double reach) {
    while (from < end) {
        size_t stop = min_size((from / BLOCK_STAMPS + 1) * BLOCK_STAMPS, end);
        if (cap_box_meets(&self->blocks[from / BLOCK_STAMPS], centre, reach))
            for (; from < stop; from++) {
                const vec3 apart = vec_sub(self->caps[from].centre, centre);
                double within = self->caps[from].radius + reach;
                if (vec_dot(apart, apart) <= within * within)
                    return from;
            }
        from = stop;
    }
    return end;
}
