#include "core/stages/stamps/strokes.h"

#include <stdlib.h>

enum { SPAN_STRETCHES = 12, BLOCK_STAMPS = 32 };

/* Below this, a way is graded as if it were this. */
#define LEAST_AMPLITUDE 1e-6

static size_t stamp_count(const strokes *self) {
    return self->laid[self->count].first_stamp;
}

static planet_status place_brush(strokes *self, const planet_recipe *recipe, size_t number,
                                 uint64_t seed, const noise_kernel *kernel) {
    const planet_stroke *each = &recipe->strokes[number];
    double sine, cosine;
    sin_cos_degrees(each->rotation, &sine, &cosine);
    vec3 centre = planet_direction(each->lat, each->lon),
         east = planet_direction(0, each->lon + 90);
    stamp *made = &self->set.stamps[self->laid[number].first_stamp];
    *made = stamp_place(centre, vec_step(vec_scale(vec_cross(centre, east), cosine), east, sine),
                        planet_stroke_size(recipe, each));
    made->height = (float)planet_stroke_height(recipe, each);
    made->falloff = (float)each->falloff;
    if (each->brush == PLANET_BRUSH_FLATTEN && !each->image)
        return PLANET_OK;
    if (each->image && !each->image->samples)
        return PLANET_INVALID;
    made->brush = stamp_set_brush(&self->set, each->brush, each->image, seed, kernel);
    return made->brush ? PLANET_OK : PLANET_NO_MEMORY;
}

static void place_way(strokes *self, const planet_recipe *recipe, size_t number, bool has_sea) {
    const planet_stroke *each = &recipe->strokes[number];
    laid_stroke *way = &self->laid[number];
    way->form = (way_form){.width = planet_stroke_size(recipe, each) * DEGREE,
                           .per_radian = 1 / max_d(self->amplitude, LEAST_AMPLITUDE),
                           .is_canal = each->brush == PLANET_BRUSH_CANAL,
                           .has_sea = has_sea};
    stations_place(each, way->form.width, self->stations + way->first_station);
    for (size_t i = way->first_stamp, first = way->first_station; i < way[1].first_stamp;
         i++, first += SPAN_STRETCHES) {
        self->set.stamps[i] = (stamp){0};
        self->spans[i] = (struct stamp_span){
            (uint32_t)number, (uint32_t)first,
            (uint32_t)min_size(SPAN_STRETCHES, way[1].first_station - 1 - first)};
    }
}

static planet_status allocate(strokes *self, const planet_recipe *recipe) {
    if (!(self->laid = calloc(recipe->stroke_count + 1, sizeof *self->laid)))
        return PLANET_NO_MEMORY;
    size_t images = 0;
    for (size_t i = 0; i < recipe->stroke_count; i++) {
        size_t stations = planet_stroke_stations(recipe, &recipe->strokes[i]);
        images += recipe->strokes[i].image != NULL;
        self->laid[i + 1].first_station = self->laid[i].first_station + stations;
        self->laid[i + 1].first_stamp =
            self->laid[i].first_stamp + (stations ? divide_up(stations - 1, SPAN_STRETCHES) : 1);
    }
    self->count = recipe->stroke_count;
    size_t stamps = stamp_count(self);
    self->stations = calloc(self->laid[self->count].first_station + 1, sizeof *self->stations);
    self->spans = calloc(stamps + 1, sizeof *self->spans);
    self->caps = calloc(stamps + 1, sizeof *self->caps);
    self->blocks = calloc(stamps / BLOCK_STAMPS + 1, sizeof *self->blocks);
    self->set.count = stamps;
    return self->stations && self->spans && self->caps && self->blocks
               ? stamp_set_init(&self->set, stamps, images)
               : PLANET_NO_MEMORY;
}

planet_status strokes_init(strokes *self, const planet_recipe *recipe, bool has_sea, uint64_t seed,
                           const noise_kernel *kernel) {
    self->amplitude = planet_recipe_amplitude(recipe);
    planet_status status = allocate(self, recipe);
    for (size_t i = 0; i < recipe->stroke_count && status == PLANET_OK; i++)
        if (planet_stroke_is_way(&recipe->strokes[i]))
            place_way(self, recipe, i, has_sea);
        else
            status = place_brush(self, recipe, i, seed, kernel);
    return status;
}

void strokes_copy_fit(strokes *self, const strokes *from, size_t count) {
    memcpy(self->laid, from->laid, count * sizeof *self->laid);
    memcpy(self->stations, from->stations, self->laid[count].first_station * sizeof(station));
    for (size_t i = 0; i < self->laid[count].first_stamp; i++) {
        self->set.stamps[i].height = from->set.stamps[i].height;
        self->set.stamps[i].step = from->set.stamps[i].step;
    }
}

static void enclose_span(strokes *self, size_t number) {
    const struct stamp_span *span = &self->spans[number];
    const station *first = &self->stations[span->first_station],
                  *middle = first + span->stretches / 2;
    double furthest = 0, reach = 0;
    for (const station *each = first; each <= first + span->stretches; each++) {
        furthest = max_d(furthest, vec_length(vec_sub(each->at, middle->at)));
        reach = max_d(reach, each->reach);
    }
    /* Chords and sines fall a little short of angles. */
    double radius = 1.03 * (furthest + way_edge(&self->laid[span->stroke].form) + reach);
    float step = self->set.stamps[number].step;
    self->set.stamps[number] = stamp_place(middle->at, middle->ahead, 2 * radius / DEGREE);
    self->set.stamps[number].step = step;
}

void strokes_enter(strokes *self, size_t stroke) {
    for (size_t i = self->laid[stroke].first_stamp; i < self->laid[stroke + 1].first_stamp; i++) {
        if (self->spans[i].stretches)
            enclose_span(self, i);
        const stamp *each = &self->set.stamps[i];
        self->caps[i] = (cap){each->centre, 1.0001 * each->radius};
        if (i % BLOCK_STAMPS == 0)
            self->blocks[i / BLOCK_STAMPS] = EMPTY_BOX;
        cap_box_add(&self->blocks[i / BLOCK_STAMPS], &self->caps[i]);
    }
}

planet_status strokes_index(strokes *self) {
    return cap_tree_build(&self->tree, self->caps, stamp_count(self));
}

size_t strokes_bytes(const strokes *self) {
    return stamp_set_bytes(&self->set) + cap_tree_bytes(&self->tree) +
           self->count * sizeof *self->laid +
           self->laid[self->count].first_station * sizeof *self->stations +
           stamp_count(self) *
               (sizeof *self->spans + sizeof *self->caps + sizeof(cap_box) / BLOCK_STAMPS);
}

void strokes_release(strokes *self) {
    stamp_set_release(&self->set);
    cap_tree_release(&self->tree);
    free(self->laid);
    free(self->stations);
    free(self->spans);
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

static bool is_level_at(const strokes *self, size_t number, vec3 point) {
    const struct stamp_span *span = &self->spans[number];
    const vec3 apart = vec_sub(point, self->caps[number].centre);
    if (vec_dot(apart, apart) >= self->caps[number].radius * self->caps[number].radius)
        return false;
    const way_form *form = &self->laid[span->stroke].form;
    way_claim claim = NO_CLAIM;
    way_measure(form, &self->stations[span->first_station], span->stretches, point, &claim);
    return claim.distance < way_edge(form);
}

cap_list strokes_uppermost(const strokes *self, cap_list list, vec3 point, size_t depth) {
    for (const uint32_t *each = list.end; (size_t)(each - list.first) > depth;) {
        if (!self->spans[*--each].stretches || !is_level_at(self, *each, point))
            continue;
        while (each > list.first && each[-1] >= self->laid[self->spans[*each].stroke].first_stamp)
            each--;
        if (--depth == 0)
            return (cap_list){each, list.end};
    }
    return list;
}
