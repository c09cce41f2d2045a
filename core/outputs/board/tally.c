/* Each side of a cell makes a triangle with its centre, which is cut into smaller ones with a
 * sample in the middle of each. */
#include "core/outputs/board/tally.h"

#include <stdlib.h>

#include "core/foundations/sphere/tour.h"
#include "core/outputs/atlas/living.h"

/* About as many as a board takes, though no cell has fewer than one for each side. */
enum { BOARD_SAMPLES = 200000, CUTS_MAX = 12, CELLS_PER_TASK = 64, LANDMASSES_MAX = 6 };

/* Kilometres under the sea's level and over it. */
#define SHELF_DEPTH 0.4F
#define LOWLAND_HEIGHT 0.6F

/* The slope that counts as wholly rugged; and, without valleys, that from one node to the next. */
#define RUGGED_SLOPE 0.45F
#define RUGGED_RAMP 0.03F

#define DRY_BASIN_MOISTURE 0.22F

/* Sums, each weighted by area. */
typedef struct part {
    float area, height, depth, color[3];
    float biomes[PLANET_BIOME_COUNT];
} part;

typedef struct tally {
    part parts[2]; /* land, then sea */
    float temperature, rain, moisture, ruggedness, fertility, habitable;
    float koppens[PLANET_KOPPEN_COUNT];
    makeup makeup;
    uint32_t landmasses[LANDMASSES_MAX];
    float landmass_areas[LANDMASSES_MAX];
} tally;

typedef struct sampler {
    const tally_job *job;
    direction_batch points;
    float areas[BATCH];
    tally *owners[BATCH];
} sampler;

static void tally_landmass(const tally_job *job, const uint32_t round[4], float area, tally *sum) {
    uint32_t id = 0;
    for (int corner = 0; corner < 4 && !id; corner++)
        id = landmass_at(job->lands, round[corner]);
    for (int i = 0; id && i < LANDMASSES_MAX; i++)
        if (!sum->landmasses[i] || sum->landmasses[i] == id) {
            sum->landmasses[i] = id;
            sum->landmass_areas[i] += area;
            return;
        }
}

static float ruggedness_at(const survey *ground, const uint32_t round[4],
                           const field_values *values, size_t i) {
    if (values->landform.known)
        return saturate(steepness_at(values, i) / RUGGED_SLOPE);
    float low = INFINITY, high = -INFINITY;
    for (int corner = 0; corner < 4; corner++) {
        float height = is_sea(ground, round[corner]) ? 0 : ground->heights[round[corner]];
        low = min_f(low, height);
        high = max_f(high, height);
    }
    return saturate((high - low) / (PER_KM * (float)(NODE_GAP * KILOMETRES) * RUGGED_RAMP));
}

static void tally_land(const sampler *self, const field_values *values, size_t i, uint32_t basin) {
    const tally_job *job = self->job;
    tally *sum = self->owners[i];
    float area = self->areas[i];
    uint32_t round[4];
    nodes_round(batch_get(&self->points, i), round);
    tally_landmass(job, round, area, sum);
    sum->ruggedness += area * ruggedness_at(job->ground, round, values, i);
    sum->fertility += area * fertility_at(values, i);
    sum->habitable += is_habitable(values, i) ? area : 0;
    sum->makeup.lake += values->water.kind[i] == WATER_LAKE ? area : 0;
    sum->makeup.lowland +=
        values->ground.height[i] - job->field->shore < LOWLAND_HEIGHT * PER_KM ? area : 0;
    if (basin != DRAIN_NONE && job->closed_basins[basin] &&
        values->air.moisture[i] < DRY_BASIN_MOISTURE)
        sum->makeup.dry_basin += area;
    for (int kind = 0; kind < PLANET_COVER_COUNT; kind++)
        sum->makeup.cover[kind] += area * values->cover[kind][i];
}

static void tally_sample(const sampler *self, const field_values *values, size_t i,
                         uint8_t koppen) {
    tally *sum = self->owners[i];
    bool at_sea = values->water.kind[i] == WATER_SEA;
    float area = self->areas[i];
    part *own = &sum->parts[at_sea];
    own->area += area;
    own->height += area * values->ground.height[i];
    own->depth += area * values->depth[i];
    own->biomes[values->biome[i]] += area;
    for (int channel = 0; channel < 3; channel++)
        own->color[channel] += area * (float)values->color[i][channel];
    sum->temperature += area * values->air.temperature[i];
    sum->rain += area * values->air.rain[i];
    sum->moisture += area * values->air.moisture[i];
    sum->makeup.summer += area * values->air.summer[i];
    sum->koppens[koppen] += area;
    if (at_sea && values->biome[i] == PLANET_BIOME_OCEAN && values->air.viable[i] > 0.5F)
        *(values->depth[i] < SHELF_DEPTH * PER_KM ? &sum->makeup.shelf : &sum->makeup.deep) += area;
}

/* Only dry land needs its basin. */
static void find_dry_basins(const sampler *self, const field_values *values, uint32_t *basins) {
    float dry[BATCH];
    for (size_t i = 0; i < self->points.count; i++) {
        dry[i] = values->water.kind[i] != WATER_SEA && values->air.moisture[i] < DRY_BASIN_MOISTURE;
        basins[i] = DRAIN_NONE;
    }
    batch_subset chosen;
    uint32_t found[BATCH] = {0};
    if (batch_select(&self->points, dry, &chosen) > 0)
        field_basins(self->job->field, &chosen.points, self->job->spacing, found);
    for (size_t i = 0; i < chosen.points.count; i++)
        basins[chosen.source[i]] = found[i];
}

static void flush(sampler *self) {
    const tally_job *job = self->job;
    field_values values;
    uint8_t koppens[BATCH];
    uint32_t basins[BATCH];
    batch_seal(&self->points, self->points.count);
    field_evaluate(job->field, &(field_query){job->spacing, PLANET_WATER_FLAT, FIELD_COLOR},
                   &self->points, &values);
    field_koppen(job->field, &self->points, &values.air, koppens);
    find_dry_basins(self, &values, basins);
    for (size_t i = 0; i < self->points.count; i++) {
        tally_sample(self, &values, i, koppens[i]);
        if (values.water.kind[i] != WATER_SEA && job->field->has_ground)
            tally_land(self, &values, i, basins[i]);
    }
    self->points.count = 0;
}

static void sample_triangle(sampler *self, vec3 a, vec3 b, vec3 c, int cuts, tally *sum) {
    vec3 along = vec_scale(vec_sub(b, a), 1.0 / cuts),
         across = vec_scale(vec_sub(c, a), 1.0 / cuts);
    double volume = fabs(vec_dot(a, vec_cross(along, across)));
    for (int row = 0; row < cuts; row++)
        for (int i = 0; i < 2 * (cuts - row) - 1; i++) {
            int column = i / 2;
            double third = (i % 2 + 1) / 3.0;
            vec3 flat = vec_step(vec_step(a, along, column + third), across, row + third);
            double nearness = 1 / vec_length(flat);
            self->areas[self->points.count] = (float)(volume * nearness * nearness * nearness);
            self->owners[self->points.count] = sum;
            batch_set(&self->points, self->points.count++, vec_scale(flat, nearness));
            if (self->points.count == BATCH)
                flush(self);
        }
}

static size_t greatest_of(const float *values, size_t count) {
    size_t best = 0;
    for (size_t i = 1; i < count; i++)
        best = values[i] > values[best] ? i : best;
    return best;
}

static void finish_cell(const planet_field *field, const tally *sum, planet_cell *cell) {
    float area = sum->parts[0].area + sum->parts[1].area;
    cell->sea = sum->parts[0].area / area < 0.5F;
    const part *most = &sum->parts[cell->sea];
    float height = most->height / most->area;
    cell->sample =
        (planet_sample){.position = field_position(field, cell->centre, height),
                        .normal = cell->centre,
                        .height = height * field->relief,
                        .water = most->depth / most->area * field->relief,
                        .temperature = sum->temperature / area,
                        .moisture = sum->moisture / area,
                        .biome = (planet_biome)greatest_of(most->biomes, PLANET_BIOME_COUNT)};
    for (int channel = 0; channel < 3; channel++)
        cell->sample.color[channel] = (uint8_t)(most->color[channel] / most->area + 0.5F);
}

static void finish_plot(const tally *sum, bool at_sea, planet_plot *plot, makeup *shares) {
    float land = sum->parts[0].area, area = land + sum->parts[1].area;
    *plot = (planet_plot){
        .land_share = land / area,
        .temperature = sum->temperature / area,
        .rain = sum->rain / area,
        .ruggedness = at_sea ? 0 : saturate(sum->ruggedness / land),
        .fertility = saturate(sum->fertility / area),
        .habitable_share = saturate(sum->habitable / area),
        .koppen = (uint8_t)greatest_of(sum->koppens, PLANET_KOPPEN_COUNT),
        .lake = !at_sea && sum->makeup.lake > 0,
        .landmass = at_sea ? 0 : sum->landmasses[greatest_of(sum->landmass_areas, LANDMASSES_MAX)],
        .land_group = PLANET_NO_CELL,
        .flows_to = PLANET_NO_CELL};
    const makeup *from = &sum->makeup;
    *shares = (makeup){from->shelf / area,   from->deep / area,      from->lake / area,
                       from->lowland / area, from->dry_basin / area, .summer = from->summer / area};
    for (int kind = 0; kind < PLANET_COVER_COUNT; kind++)
        shares->cover[kind] = from->cover[kind] / area;
}

typedef struct touring {
    const tally_job *job;
    const tour_stop *tour;
    int cuts;
} touring;

static planet_status tally_some(void *data, size_t index) {
    const touring *self = data;
    planet_board *board = self->job->board;
    const tour_stop *stops = self->tour + index * CELLS_PER_TASK;
    size_t count = min_size(CELLS_PER_TASK, board->count - index * CELLS_PER_TASK);
    tally sums[CELLS_PER_TASK] = {0};
    sampler samples = {.job = self->job};
    for (size_t i = 0; i < count; i++) {
        const planet_cell *cell = &board->cells[stops[i].number];
        for (int side = 0; side < cell->sides; side++)
            sample_triangle(&samples, cell->centre, cell->corners[side],
                            cell->corners[(side + 1) % cell->sides], self->cuts, &sums[i]);
    }
    if (samples.points.count > 0)
        flush(&samples);
    for (size_t i = 0; i < count; i++) {
        size_t number = stops[i].number;
        finish_cell(self->job->field, &sums[i], &board->cells[number]);
        finish_plot(&sums[i], board->cells[number].sea, &board->plots[number],
                    &self->job->makeups[number]);
    }
    return PLANET_OK;
}

/* Neighbours share the working out of their valleys. */
static tour_stop *tour_of(const planet_board *board) {
    vec3 *centres = malloc(board->count * sizeof *centres);
    for (size_t i = 0; centres && i < board->count; i++)
        centres[i] = board->cells[i].centre;
    tour_stop *tour = centres ? tour_plan(centres, board->count) : NULL;
    free(centres);
    return tour;
}

planet_status tally_cells(tally_job *job, const planet_runner *runner) {
    size_t count = job->board->count, drains = field_drain_count(job->field);
    tour_stop *tour = tour_of(job->board);
    job->closed_basins = calloc(drains + 1, sizeof *job->closed_basins);
    for (size_t number = 0; job->closed_basins && number < drains; number++) {
        const drain each = field_drain(job->field, number);
        job->closed_basins[each.basin] |= each.receiver == DRAIN_NONE && !each.meets_sea;
    }
    touring trip = {job, tour,
                    clamp_i((int)(sqrt(BOARD_SAMPLES / (6.0 * (double)count)) + 0.5), 1, CUTS_MAX)};
    planet_status status =
        tour && job->closed_basins
            ? planet_run(runner, divide_up(count, CELLS_PER_TASK), tally_some, &trip)
            : PLANET_NO_MEMORY;
    free(job->closed_basins);
    free(tour);
    return status;
}
