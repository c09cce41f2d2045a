#include "core/stamps/strokes.h"

planet_status strokes_init(strokes *self, const planet_recipe *recipe, uint64_t seed,
                           const noise_kernel *kernel) {
    size_t images = 0;
    for (size_t i = 0; i < recipe->stroke_count; i++)
        images += recipe->strokes[i].image != NULL;
    self->amplitude = recipe->amplitude;
    if (stamp_set_init(&self->set, recipe->stroke_count, images) != PLANET_OK)
        return PLANET_NO_MEMORY;
    for (const planet_stroke *each = recipe->strokes; each < recipe->strokes + recipe->stroke_count;
         each++) {
        double sine, cosine;
        sin_cos_degrees(each->rotation, &sine, &cosine);
        vec3 centre = planet_direction(each->lat, each->lon),
             east = planet_direction(0, each->lon + 90);
        stamp *made = &self->set.stamps[self->set.count++];
        *made = stamp_place(
            centre, vec_step(vec_scale(vec_cross(centre, east), cosine), east, sine), each->size);
        made->height = (float)each->height;
        made->falloff = (float)each->falloff;
        if (each->brush == PLANET_BRUSH_FLATTEN && !each->image)
            continue;
        made->brush = stamp_set_brush(&self->set, each->brush, each->image, seed, kernel);
        if (!made->brush)
            return PLANET_NO_MEMORY;
    }
    return stamp_set_index(&self->set, kernel);
}

float strokes_plane_height(const strokes *self, const stamp *site, double distance) {
    double drop = distance * distance / 2;
    return self->amplitude > 1e-6
               ? (float)(site->height + (1 / self->amplitude + site->height) * drop / (1 - drop))
               : site->height;
}

float strokes_apply(const strokes *self, cap_list near, size_t end, vec3 direction, double spacing,
                    float height, float *levelled) {
    for (; near.first < near.end && *near.first < end; near.first++) {
        const stamp *each = &self->set.stamps[*near.first];
        float own = 0, cover = stamp_read(each, direction, spacing, &own);
        if (cover == 0)
            continue;
        height = each->brush ? height + cover * own
                             : mix(strokes_plane_height(
                                       self, each, vec_length(vec_sub(direction, each->centre))),
                                   height, 1 - cover);
        *levelled = each->brush ? *levelled : max_f(*levelled, cover);
    }
    return height;
}
