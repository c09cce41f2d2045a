#include "core/stages/stamps/strokes.h"

#include "core/stages/stamps/hits.h"

planet_status strokes_init(strokes *self, const planet_recipe *recipe, double amplitude,
                           uint64_t seed, const noise_kernel *kernel) {
    size_t images = 0;
    for (size_t i = 0; i < recipe->stroke_count; i++) {
        const planet_image *image = recipe->strokes[i].image;
        if (image && !image->samples)
            return PLANET_INVALID;
        images += image != NULL;
    }
    self->amplitude = amplitude;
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

typedef struct canvas {
    const strokes *placed;
    const direction_batch *points;
    float *heights, *levelled;
} canvas;

static void paint(void *data, const stamp_hit *hits, size_t count) {
    const canvas *self = data;
    for (const stamp_hit *hit = hits; hit < hits + count; hit++) {
        float *height = &self->heights[hit->point];
        if (hit->stamp->brush) {
            *height += hit->cover * hit->height;
        } else if (hit->cover > 0) {
            double distance =
                vec_length(vec_sub(batch_get(self->points, hit->point), hit->stamp->centre));
            *height = mix(strokes_plane_height(self->placed, hit->stamp, distance), *height,
                          1 - hit->cover);
            self->levelled[hit->point] = max_f(self->levelled[hit->point], hit->cover);
        }
    }
}

void strokes_apply(const strokes *self, size_t end, const direction_batch *points, double spacing,
                   float *heights, float *levelled) {
    cap_list lists[BATCH];
    cap_index_find(&self->set.index, points, lists);
    for (cap_list *list = lists; end < self->set.count && list < lists + points->count; list++)
        while (list->end > list->first && list->end[-1] >= end)
            list->end--;
    stamps_read(&self->set, points, lists, spacing, paint,
                &(canvas){self, points, heights, levelled});
}
