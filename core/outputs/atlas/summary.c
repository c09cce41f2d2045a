/* A planet in a few figures, which agree with its atlas and its rivers. */
#include <stdlib.h>

#include "core/foundations/sphere/cube.h"
#include "core/outputs/atlas/chapter.h"
#include "core/outputs/atlas/living.h"
#include "core/outputs/atlas/peaks.h"
#include "core/outputs/names/names.h"

enum { CLIMATE_SIZE = 48, CLIMATE_BATCHES = 6 * CLIMATE_SIZE * CLIMATE_SIZE / BATCH };

/* A range whose highest node is lower than this share of the highest of all is not climbed. */
#define CONTENDING_RANGE 0.72F

/* Bends can lengthen one river so much more than another. At most so many are traced. */
#define CONTENDING_RIVER 0.93
enum { CONTENDING_RIVERS = 4 };

typedef struct summing {
    const planet_field *field;
    survey *ground;
    planet_summary *out;
    chapter lands, ranges;
    planet_feature *range_features;
    uint32_t *tops;
    float least_top;
} summing;

static planet_status sum_climate(summing *self) {
    double all = 0, land = 0, habitable = 0, heat = 0;
    const planet_field year = field_lifelike(self->field);
    for (size_t batch = 0; batch < CLIMATE_BATCHES; batch++) {
        direction_batch points;
        field_values values;
        float areas[BATCH];
        cube_cell_batch(CLIMATE_SIZE, batch, &points, areas);
        field_evaluate(self->ground ? &self->ground->field : &year,
                       &(field_query){NODE_SPACING, PLANET_WATER_FLAT, FIELD_COLOR}, &points,
                       &values);
        for (size_t i = 0; i < BATCH; i++) {
            all += areas[i];
            heat += areas[i] * values.air.temperature[i];
            land += values.water.kind[i] == WATER_SEA ? 0 : areas[i];
            habitable += year.has_ground && is_habitable(&values, i) ? areas[i] : 0;
        }
    }
    self->out->mean_temperature = heat / all;
    self->out->habitable_share = land > 0 ? habitable / land : 0;
    return PLANET_OK;
}

static planet_status measure_river(const planet_field *field, size_t number,
                                   struct planet_longest_river *longest) {
    planet_river_point *points = malloc(field_river_room(field, number) * sizeof *points);
    if (!points)
        return PLANET_NO_MEMORY;
    const planet_river river = field_river_trace(field, number, points);
    double length = 0;
    for (size_t i = 1; i < river.point_count; i++)
        length += field->radius * vec_length(vec_sub(points[i].direction, points[i - 1].direction));
    if (length > longest->length)
        *longest = (struct planet_longest_river){{""}, number, length, river.discharge};
    free(points);
    return PLANET_OK;
}

/* `lengths` starts zeroed. */
static planet_status measure_rivers(const planet_field *field, double *lengths,
                                    struct planet_longest_river *longest) {
    for (size_t number = 0; number < field_drain_count(field); number++) {
        const drain each = field_drain(field, number);
        if (each.river != DRAIN_NONE)
            lengths[each.river] += vec_length(vec_sub(each.onward, each.place));
    }
    planet_status status = PLANET_OK;
    double greatest = 0;
    for (int i = 0; i < CONTENDING_RIVERS && status == PLANET_OK; i++) {
        size_t best = 0;
        for (size_t river = 1; river < field->river_count; river++)
            best = lengths[river] > lengths[best] ? river : best;
        greatest = max_d(greatest, lengths[best]);
        if (lengths[best] > CONTENDING_RIVER * greatest)
            status = measure_river(field, best, longest);
        lengths[best] = 0;
    }
    return status;
}

static planet_status find_longest_river(summing *self) {
    const planet_field *field = self->field;
    struct planet_longest_river *longest = &self->out->longest_river;
    if (field->river_count == 0)
        return PLANET_OK;
    double *lengths = calloc(field->river_count, sizeof *lengths);
    planet_name *names = malloc(field->river_count * sizeof *names);
    planet_status status =
        lengths && names ? measure_rivers(field, lengths, longest) : PLANET_NO_MEMORY;
    if (status == PLANET_OK)
        status = planet_river_names(field, longest->number + 1, names);
    if (status == PLANET_OK)
        longest->name = names[longest->number];
    free(lengths);
    free(names);
    return status;
}

static planet_status list_landmasses(summing *self) {
    planet_summary *out = self->out;
    planet_status status = chapter_find(&self->lands, self->ground, PLANET_FEATURE_LANDMASS);
    out->landmass_count = self->lands.count;
    for (size_t i = 0; i < self->lands.count; i++)
        out->continent_count += self->lands.entries[i].area >= LEAST_CONTINENT;
    size_t listed = min_size(self->lands.count, PLANET_SUMMARY_LANDMASSES);
    if (status == PLANET_OK)
        status = chapter_describe(&self->lands, self->field, self->ground, listed, out->landmasses);
    for (size_t i = 0; i < listed; i++) {
        out->landmasses[i].rings = NULL;
        out->landmasses[i].ring_count = 0;
    }
    return status;
}

static planet_status list_ranges(summing *self) {
    planet_status status = chapter_find(&self->ranges, self->ground, PLANET_FEATURE_RANGE);
    if (status != PLANET_OK)
        return status;
    self->range_features = malloc((self->ranges.count + 1) * sizeof *self->range_features);
    self->tops = regions_find_tops(self->ranges.parts.map, self->ground->heights);
    return self->range_features && self->tops
               ? chapter_describe(&self->ranges, self->field, self->ground, self->ranges.count,
                                  self->range_features)
               : PLANET_NO_MEMORY;
}

static planet_status sum_part(void *data, size_t index) {
    static planet_status (*const parts[])(summing *) = {sum_climate, list_ranges,
                                                        find_longest_river, list_landmasses};
    return parts[index](data);
}

static planet_status climb_contender(void *data, size_t index) {
    const summing *self = data;
    uint32_t top = self->tops[self->ranges.entries[index].label];
    planet_peak *peak = &self->range_features[index].peak;
    peak->height = -INFINITY;
    if (self->ground->heights[top] >= self->least_top)
        peak_climb(self->field, self->ground, self->ranges.parts.map, top, peak);
    return PLANET_OK;
}

/* The highest node may be in no range: on a plateau, a lone volcano, or a planet of plains. */
static planet_status climb_lone_summit(const summing *self, uint32_t top) {
    planet_peak lone;
    peak_climb(self->field, self->ground, self->lands.parts.map, top, &lone);
    if (*self->out->highest_peak.name.text && lone.height <= self->out->highest_peak.height)
        return PLANET_OK;
    name_book book;
    planet_status status = name_book_open(&book, self->field->seed, SHELF_SUMMIT, 1);
    if (status == PLANET_OK) {
        const planet_name word =
            name_book_give(&book, name_book_language(&book, node_direction(self->ground, top)), 0);
        lone.name = name_between("Mount ", &word, "");
        self->out->highest_peak = lone;
    }
    name_book_close(&book);
    return status;
}

static planet_status find_highest_peak(summing *self, const planet_runner *runner) {
    const survey *ground = self->ground;
    uint32_t top = ground->top;
    if (is_sea(ground, top))
        return PLANET_OK;
    self->least_top = mix(ground->field.shore, ground->heights[top], CONTENDING_RANGE);
    planet_status status = planet_run(runner, self->ranges.count, climb_contender, self);
    double highest = -INFINITY;
    for (size_t i = 0; status == PLANET_OK && i < self->ranges.count; i++)
        if (self->range_features[i].peak.height > highest) {
            self->out->highest_peak = self->range_features[i].peak;
            highest = self->range_features[i].peak.height;
        }
    return status == PLANET_OK && !self->ranges.parts.map->labels[top]
               ? climb_lone_summit(self, top)
               : status;
}

planet_status planet_field_summary(const planet_field *field, const planet_runner *runner,
                                   planet_summary *out) {
    *out = (planet_summary){0};
    summing self = {.field = field, .out = out};
    if (!planet_field_has_atlas(field))
        return PLANET_INVALID;
    if (!field->has_ground)
        return sum_climate(&self);
    planet_status status = survey_create(field, runner, &self.ground);
    if (status == PLANET_OK)
        status = planet_run(runner, 4, sum_part, &self);
    if (status == PLANET_OK)
        status = find_highest_peak(&self, runner);
    chapter_release(&self.lands);
    chapter_release(&self.ranges);
    free(self.range_features);
    free(self.tops);
    free(self.ground);
    return status;
}
