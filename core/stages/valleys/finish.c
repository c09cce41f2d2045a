/* Each form is a noise, or a step in the ground's height, sized by the slope and the country. All
 * fade out towards the water, so that no stream is blocked. */
#include "core/stages/valleys/finish.h"

#include "core/foundations/base/random.h"
#include "core/foundations/base/threshold.h"
#include "core/foundations/kernel/wide.h"

/* Metres: the widest lump, crag and patch of outcrops. */
#define LUMP_WIDTH 170.0
#define CRAG_WIDTH 160.0
#define PATCH_WIDTH 420.0

/* Metres: a bank's height over the water, its width, what a lump of 1 adds to that, and the
 * footprint that hides half of it. */
#define BANK_HEIGHT 0.8F
#define BANK_WIDTH 2.2F
#define BANK_WIDENING 5
#define BANK_FOOTPRINT 12

/* Metres from the water, at which forms have half their height, and rock and dunes come in. */
#define CLEAR_OF_BANK 45
static const threshold crags_apart = {0, 12}, dunes_apart = {0, 700};

/* Metres, of the gentle rises that even a valley's floor has, and of the relief that they need. */
#define SWELL_HEIGHT 2.0F
static const threshold swelling_relief = {0, 250};

/* Metres: the parts of a hummock's height, and of a crag's. */
static const struct {
    float anywhere, on_sides, by_ice, by_slope;
} hummock = {0.7F, 0.8F, 2.6F, 7.5F};
#define CRAG_HEIGHT 4
#define CRAG_BY_SLOPE 17

/* Slopes that count as a hillside, that have swells, that show their beds, and make cliffs of them.
 */
static const threshold side_slope = {0.01F, 0.08F}, swelling_slope = {0.001F, 0.008F},
                       bedded_slope = {0.05F, 0.2F}, cliff_slope = {0.08F, 0.25F};

/* What each counts for in the score that brings out rock, and the scores between which it does. */
static const struct {
    float slope, ice, rock, youth, soil, patch;
} rockiness = {1.15F, 0.22F, 0.12F, 0.12F, 0.82F, 1.5F};
static const threshold outcrop_score = {-0.08F, 0.1F};

/* In a country's `sand`: the edge of a sea of dunes. */
static const threshold dune_sand = {0.3F, 0.7F};

static void init_noise(fractal *self, planet_fractal shape, double width, double persistence,
                       int octaves, uint64_t seed, const noise_kernel *kernel) {
    const planet_noise_spec spec = {.fractal = shape,
                                    .octaves = octaves,
                                    .frequency = EARTH_RADIUS / width,
                                    .lacunarity = 2.3,
                                    .persistence = persistence};
    fractal_init(self, &spec, seed, kernel);
}

void finisher_init(finisher *self, uint64_t seed, const noise_kernel *kernel) {
    init_noise(&self->lumps, PLANET_FRACTAL_FBM, LUMP_WIDTH, 0.53, 7, seed_named(seed, "lumps"),
               kernel);
    init_noise(&self->crags, PLANET_FRACTAL_RIDGED, CRAG_WIDTH, 0.46, 7, seed_named(seed, "crags"),
               kernel);
    init_noise(&self->patches, PLANET_FRACTAL_FBM, PATCH_WIDTH, 0.72, 5,
               seed_named(seed, "patches"), kernel);
    dunes_init(&self->dunes, seed_named(seed, "dunes"), kernel);
}

/* The share of a bed that is gathered into its cliff, and the share of its height that the face
 * spans: their means, and how far chance moves them. */
#define MEAN_HARDNESS 0.55F
#define HARDNESS_SPREAD 0.6F
#define MEAN_FACE 0.2F
#define FACE_SPREAD 0.08F

/* A sample that spans these shares of a bed no longer shows it, and takes its mean rise and cliff.
 */
static const threshold shown_span = {0.7F, 0.15F};
#define MEAN_RISE 0.22F
#define MEAN_CLIFF 0.11F

/* Metres: the thicknesses of the beds. */
#define GREAT_BED 74.0F
#define SMALL_BED 13.0F

/* Metres by which each noise moves a bed's edge in and out. */
#define BED_LUMPS 48
#define BED_PATCHES 85

/* Metres of runoff a year that leave the beds bare. */
static const threshold bare_runoff = {0.055F, 0.005F};

typedef struct finish_job {
    size_t count;
    float footprint; /* metres */
    float lumps[BATCH], patches[BATCH];
    float ledges[BATCH], cliffs[BATCH]; /* as in a ledge */
    float craggy[BATCH];                /* the height of the crags */
} finish_job;

typedef struct ledge {
    float rise;  /* metres; never below 0, so that nothing sinks under its stream */
    float cliff; /* 1 on its face */
} ledge;

/* Each level bed of rock gathers a share of its height into a cliff at its foot. `blur` is the
 * metres of height that a sample spans. */
static inline ledge bed_ledge(float height, float thickness, float blur) {
    float beds = height * (1 / thickness), spanned = blur * (1 / thickness);
    int bed = (int)beds - (beds < 0);
    float part = beds - (float)bed,
          hard = unit_clamp(MEAN_HARDNESS + HARDNESS_SPREAD * bed_luck(bed, 1)),
          blurred = 0.62F * unit_clamp(2.42F * spanned),
          face = MEAN_FACE + FACE_SPREAD * bed_luck(bed, 2) + blurred;
    /* A blurred face takes from the bed's mean height, which is given back. */
    float shown = ease_past(shown_span, spanned),
          rise = hard * (unit_clamp(part / face) - part) + 0.5F * MEAN_HARDNESS * blurred;
    return (ledge){thickness * mix(MEAN_RISE, rise, shown),
                   mix(MEAN_CLIFF, hard * ease_up(0.08F, 0, part - face), shown)};
}

/* The slope that the forms are sized by. */
static inline float steepness(const readings *here, size_t i) {
    return min_f(here->land.steep[i], 0.9F * unseen_limits[1]);
}

static inline void find_ledges(const readings *restrict here, finish_job *restrict job) {
    float bedded[BATCH];
    size_t count = job->count;
    for (size_t i = 0; i < count; i++) {
        bedded[i] =
            here->land.table[i] * mix(0.3F, 1, ease_past(bare_runoff, here->land.runoff[i])) *
            ease_past(bedded_slope, here->land.steep[i]) * unit_clamp(1 - here->land.gravel[i]);
        job->ledges[i] = job->cliffs[i] = 0;
    }
    if (!has_any(bedded, count))
        return;
    for (size_t i = 0; i < count; i++) {
        float steep = here->land.steep[i], blur = job->footprint * (steep + 0.3F);
        float height =
            here->ground[i] + 0.25F * here->land.swell[i] +
            steepness(here, i) * (BED_LUMPS * job->lumps[i] + BED_PATCHES * job->patches[i]);
        const ledge great = bed_ledge(height, GREAT_BED, blur),
                    small =
                        bed_ledge(height + great.rise, SMALL_BED, blur * (1 + 0.03F * great.rise));
        job->ledges[i] = bedded[i] * (great.rise + 0.7F * small.rise);
        job->cliffs[i] =
            bedded[i] * ease_past(cliff_slope, steep) * max_f(great.cliff, 0.7F * small.cliff);
    }
}

static void add_forms(const readings *restrict here, finish_job *restrict job,
                      finishes *restrict out) {
    find_ledges(here, job);
    /* Coarse samples would show a bank as speckles. */
    float bank_height = BANK_HEIGHT / (1 + job->footprint / BANK_FOOTPRINT);
    for (size_t i = 0, count = job->count; i < count; i++) {
        float bank = at_least_zero(here->apart[i] - 0.5F * job->footprint),
              steep = steepness(here, i), side = ease_past(side_slope, steep), lump = job->lumps[i],
              patch = job->patches[i], glacial = here->land.glacial[i];
        float sand = out->sand[i] =
            ease_past(dune_sand, here->land.sand[i] + 0.2F * here->land.rock[i]);
        float clear = bank / (bank + CLEAR_OF_BANK) * (1 - sand);
        /* Rock shows on steep ground, and wherever ice has scoured the soil away. */
        float rocky = rockiness.slope * steep + rockiness.ice * glacial +
                      rockiness.rock * here->land.rock[i] + rockiness.youth * here->land.young[i] -
                      rockiness.soil + rockiness.patch * patch;
        float outcrop = side * (1 - here->land.gravel[i]) * ease_past(outcrop_score, rocky);
        float swells = SWELL_HEIGHT * ramp_past(swelling_relief, here->land.relief[i]) *
                       ease_past(swelling_slope, steep);
        float hummocks = hummock.anywhere + side * (hummock.on_sides + hummock.by_ice * glacial) +
                         hummock.by_slope * steep;
        out->added[i] = (1 - sand) * soft_limit(job->ledges[i], 0.7F * steep * bank) +
                        clear * (hummocks * lump + swells * patch) +
                        bank_height * ease_up(0, BANK_WIDTH + BANK_WIDENING * lump * lump, bank);
        job->craggy[i] = clear * outcrop * (CRAG_HEIGHT + CRAG_BY_SLOPE * steep);
        out->crag[i] = max_f(outcrop, job->cliffs[i]) * ease_past(crags_apart, here->apart[i]);
    }
}
BUILD_WIDE(add_forms,
           (const readings *restrict here, finish_job *restrict job, finishes *restrict out),
           (here, job, out))

static void add_crags(const finisher *self, const direction_batch *points, double spacing,
                      const float *craggy, finishes *out) {
    batch_subset rocky;
    float crags[BATCH];
    if (detail_kept(self->crags.frequencies[0], spacing) == 0 || !has_any(craggy, points->count))
        return;
    batch_select(points, craggy, &rocky);
    fractal_evaluate(&self->crags, &rocky.points, spacing, crags);
    for (size_t i = 0; i < rocky.points.count; i++)
        out->added[rocky.source[i]] += craggy[rocky.source[i]] * crags[i];
}

static void add_dunes(const finisher *self, const direction_batch *points, double spacing,
                      const readings *here, finishes *out) {
    batch_subset sandy;
    float heights[BATCH];
    if (!has_any(out->sand, points->count))
        return;
    batch_select(points, out->sand, &sandy);
    dunes_evaluate(&self->dunes, &sandy.points, spacing, heights);
    for (size_t i = 0; i < sandy.points.count; i++) {
        size_t at = sandy.source[i];
        /* The sand lies deeper in some parts of a sea than in others. */
        float depth = 0.8F + soft_limit(0.45F * here->land.rock[at], 0.35F);
        out->added[at] += out->sand[at] * out->sand[at] * depth * heights[i] *
                          smooth_past(dunes_apart, here->apart[at]);
    }
}

void finish_ground(const finisher *self, const valley_mesh *mesh, const direction_batch *points,
                   double spacing, const readings *here, finishes *out) {
    finish_job job;
    job.count = points->count;
    job.footprint = EARTH_RADIUS * (float)min_d(spacing, 1);
    fractal_evaluate(&self->lumps, points, spacing, job.lumps);
    fractal_evaluate(&self->patches, points, spacing, job.patches);
    WIDE(self->lumps.kernel, add_forms)(here, &job, out);
    add_crags(self, points, spacing, job.craggy, out);
    add_dunes(self, points, spacing, here, out);
    for (size_t i = 0; i < points->count; i++)
        out->added[i] *= mesh->per_exaggeration;
}
