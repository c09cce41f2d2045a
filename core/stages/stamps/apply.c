/* Lays strokes on the ground, each point's in their order. */
#include "core/stages/stamps/hits.h"
#include "core/stages/stamps/spill.h"
#include "core/stages/stamps/strokes.h"

float strokes_plane_height(const strokes *self, const stamp *site, double distance) {
    double drop = distance * distance / 2;
    return self->amplitude > 1e-6
               ? (float)(site->height + (1 / self->amplitude + site->height) * drop / (1 - drop))
               : site->height;
}

typedef struct canvas {
    const strokes *placed;
    const direction_batch *points;
    double spacing;
    float *heights;
    field_values *values; /* NULL for heights alone, like the next two */
    const float *natural;
    float *settled;
    const cap_list *lists;
    /* A way is laid whole at the first of its stamps that a point meets. This was the last. */
    const laid_stroke *way;
    size_t point;
} canvas;

static void lay_way(const canvas *self) {
    const strokes *placed = self->placed;
    const laid_stroke *way = self->way;
    size_t i = self->point;
    const vec3 point = batch_get(self->points, i);
    const uint32_t *first = self->lists[i].first;
    while (*first < way->first_stamp)
        first++;
    way_claim claim = NO_CLAIM;
    for (int pass = 0; pass < 2; pass++)
        for (const uint32_t *each = first; each < self->lists[i].end && *each < way[1].first_stamp;
             each++) {
            const struct stamp_span *span = &placed->spans[*each];
            const cap *round = &placed->caps[*each];
            const vec3 apart = vec_sub(point, round->centre);
            if (vec_dot(apart, apart) < round->radius * round->radius)
                (pass ? way_gather : way_measure)(&way->form,
                                                  &placed->stations[span->first_station],
                                                  span->stretches, point, &claim);
        }
    if (claim.reach == 0)
        return;
    spill_contain(self->settled[i], i, self->values);
    way_lay(&way->form, &claim, self->spacing, self->natural[i], i, self->values);
    self->settled[i] = self->heights[i];
}

static void flatten(const canvas *self, const stamp_hit *hit) {
    double distance = vec_length(vec_sub(batch_get(self->points, hit->point), hit->stamp->centre));
    self->heights[hit->point] = mix(strokes_plane_height(self->placed, hit->stamp, distance),
                                    self->heights[hit->point], 1 - hit->cover);
    if (self->values) {
        self->values->levelled[hit->point] = max_f(self->values->levelled[hit->point], hit->cover);
        self->values->sculpted[hit->point] *= 1 - hit->cover;
    }
}

static void paint(void *data, const stamp_hit *hits, size_t count) {
    canvas *self = data;
    const strokes *placed = self->placed;
    for (const stamp_hit *hit = hits; hit < hits + count; hit++) {
        const struct stamp_span *span = &placed->spans[hit->stamp - placed->set.stamps];
        const laid_stroke *way = span->stretches ? &placed->laid[span->stroke] : NULL;
        if (way && self->values && (way != self->way || hit->point != self->point)) {
            self->way = way;
            self->point = hit->point;
            lay_way(self);
        } else if (hit->stamp->brush) {
            self->heights[hit->point] += hit->cover * hit->height;
        } else if (!way && hit->cover > 0) {
            flatten(self, hit);
        }
    }
}

void strokes_apply(const strokes *self, const cap_list *lists, const direction_batch *points,
                   double spacing, field_values *values, float *settled) {
    float natural[BATCH];
    for (size_t i = 0; i < points->count; i++) {
        natural[i] = settled[i] = values->ground.height[i];
        values->levelled[i] = values->sculpted[i] = values->paved[i] = 0;
    }
    stamps_read(&self->set, points, lists, spacing, paint,
                &(canvas){self, points, spacing, values->ground.height, values, natural, settled,
                          .lists = lists});
}

void strokes_apply_brushes(const strokes *self, const cap_list *lists,
                           const direction_batch *points, double spacing, float *heights) {
    stamps_read(&self->set, points, lists, spacing, paint,
                &(canvas){self, points, spacing, .heights = heights});
}
