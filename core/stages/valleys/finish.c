#include "core/stages/valleys/finish.h"

#include "core/foundations/base/random.h"

/* Metres: the widest lump, crag and patch of outcrops. */
#define LUMP_WIDTH 170.0
#define CRAG_WIDTH 160.0
#define PATCH_WIDTH 420.0

/* Metres from the water to the ground beside it. */
#define BANK_HEIGHT 0.8F

/* Metres, of the gentle rises that even a valley's floor has. */
#define SWELL_HEIGHT 2.0F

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

/* The share of a bed that is gathered into its cliff. */
#define MEAN_HARDNESS 0.55F

typedef struct ledge {
    float rise;  /* metres; never below 0, so that nothing sinks under its stream */
    float cliff; /* 1 on its face */
} ledge;

/* Each level bed of rock gathers a share of its height into a cliff at its foot. `blur` is the
 * metres of height that a sample spans. */
static ledge bed_ledge(float height, float thickness, float blur) {
    double beds = (double)height / thickness + 4096;
    float part = (float)(beds - (int)beds);
    uint64_t luck = seed_numbered(1, (uint64_t)beds);
    float hard = saturate(MEAN_HARDNESS + 0.6F * luck_part(luck, 0)),
          blurred = min_f(1.5F * blur / thickness, 0.62F),
          face = 0.2F + 0.08F * luck_part(luck, 1) + blurred;
    /* A blurred face takes from the bed's mean height, which is given back. */
    float shown = smoothstep(0.7F, 0.15F, blur / thickness),
          rise = hard * (min_f(part / face, 1) - part) + 0.5F * MEAN_HARDNESS * blurred;
    return (ledge){thickness * mix(0.22F, rise, shown),
                   mix(0.11F, hard * smoothstep(face + 0.08F, face, part), shown)};
}

static ledge bed_ledges(const reading *here, float warp, float footprint) {
    float steep = here->land.steep, height = here->ground + warp, blur = footprint * (steep + 0.3F);
    float bedded = here->land.table * mix(0.3F, 1, smoothstep(0.055F, 0.005F, here->land.runoff)) *
                   smoothstep(0.05F, 0.2F, steep) * (1 - here->land.gravel);
    if (bedded <= 0)
        return (ledge){0, 0};
    const ledge great = bed_ledge(height, 74, blur),
                small = bed_ledge(height + great.rise, 13, blur * (1 + 0.03F * great.rise));
    float bare = smoothstep(0.08F, 0.25F, steep);
    return (ledge){bedded * (great.rise + 0.7F * small.rise),
                   bedded * bare * max_f(great.cliff, 0.7F * small.cliff)};
}

static void add_crags(const finisher *self, const direction_batch *points, double spacing,
                      const float *craggy, finishes *out) {
    batch_subset rocky;
    float crags[BATCH];
    if (batch_select(points, craggy, &rocky) == 0)
        return;
    fractal_evaluate(&self->crags, &rocky.points, spacing, crags);
    for (size_t i = 0; i < rocky.points.count; i++)
        out->added[rocky.source[i]] += craggy[rocky.source[i]] * crags[i];
}

static void add_dunes(const finisher *self, const direction_batch *points, double spacing,
                      const reading *readings, finishes *out) {
    batch_subset sandy;
    float heights[BATCH];
    if (batch_select(points, out->sand, &sandy) == 0)
        return;
    dunes_evaluate(&self->dunes, &sandy.points, spacing, heights);
    for (size_t i = 0; i < sandy.points.count; i++) {
        size_t at = sandy.source[i];
        /* The sand lies deeper in some parts of a sea than in others. */
        float depth = 0.8F + soft_limit(0.45F * readings[at].land.rock, 0.35F);
        out->added[at] += out->sand[at] * out->sand[at] * depth * heights[i] *
                          smoothstep(0, 700, readings[at].apart);
    }
}

void finish_ground(const finisher *self, const valley_mesh *mesh, const direction_batch *points,
                   double spacing, const reading *readings, finishes *out) {
    float lumps[BATCH], patches[BATCH], craggy[BATCH],
        footprint = EARTH_RADIUS * (float)min_d(spacing, 1);
    /* Coarse samples would show a bank as speckles. */
    float bank_height = BANK_HEIGHT / (1 + footprint / 12);
    fractal_evaluate(&self->lumps, points, spacing, lumps);
    fractal_evaluate(&self->patches, points, spacing, patches);
    for (size_t i = 0; i < points->count; i++) {
        const reading *here = &readings[i];
        const country *land = &here->land;
        float bank = max_f(here->apart - 0.5F * footprint, 0), steep = min_f(land->steep, 0.9F),
              side = smoothstep(0.01F, 0.08F, steep);
        float sand = out->sand[i] = smoothstep(0.3F, 0.7F, land->sand + 0.2F * land->rock);
        float clear = bank / (bank + 45) * (1 - sand);
        /* Rock shows on steep ground, and wherever ice has scoured the soil away. */
        float rocky = 1.15F * steep + 0.22F * land->glacial + 0.12F * land->rock +
                      0.12F * land->young - 0.82F + 1.5F * patches[i];
        float outcrop = side * (1 - land->gravel) * smoothstep(-0.08F, 0.1F, rocky);
        const ledge beds = bed_ledges(
            here, steep * (48 * lumps[i] + 85 * patches[i]) + 0.25F * land->swell, footprint);

        float swells =
            SWELL_HEIGHT * saturate(land->relief / 250) * smoothstep(0.001F, 0.008F, steep);
        float hummocks = 0.7F + side * (0.8F + 2.6F * land->glacial) + 7.5F * steep;
        out->added[i] = (1 - sand) * soft_limit(beds.rise, 0.7F * steep * bank) +
                        clear * (hummocks * lumps[i] + swells * patches[i]) +
                        bank_height * smoothstep(0, 2.2F + 5 * lumps[i] * lumps[i], bank);
        craggy[i] = clear * outcrop * (4 + 17 * steep);
        out->crag[i] = max_f(outcrop, beds.cliff) * smoothstep(0, 12, here->apart);
    }
    add_crags(self, points, spacing, craggy, out);
    add_dunes(self, points, spacing, readings, out);
    for (size_t i = 0; i < points->count; i++)
        out->added[i] *= mesh->per_exaggeration;
}
