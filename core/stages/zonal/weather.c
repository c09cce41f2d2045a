#include "core/stages/zonal/weather.h"

#include <stdlib.h>

#include "core/stages/zonal/winds.h"

enum { WEATHER_SIZE = 64 };

typedef struct weather_job {
    raster *map;
    fractal noise;
    float seasons; /* 1 at Earth's tilt */
    wind_map winds;
} weather_job;

/* Air rises and rains at the equator and near 55 degrees, and sinks dry near 28 and the poles. */
static float rain_belt(float lat) {
    static const float every_5_degrees[] = {1,    0.97F, 0.85F, 0.62F, 0.3F,  0.09F, 0.12F,
                                            0.4F, 0.66F, 0.76F, 0.86F, 0.88F, 0.84F, 0.74F,
                                            0.6F, 0.5F,  0.42F, 0.38F, 0.36F, 0.36F};
    float place = min_f(lat, 90) / 5;
    int below = (int)place;
    return mix(every_5_degrees[below], every_5_degrees[below + 1], place - (float)below);
}

static float4 weather_at(const weather_job *job, vec3 place, float drift, float wetter,
                         float warmer) {
    double true_lat, lon;
    planet_lat_lon(place, &true_lat, &lon);
    const float4 air = winds_sample(&job->winds, true_lat, lon);
    /* Zonal winds mean nothing at the poles, where every meridian meets. */
    float lat = fabsf((float)true_lat), zonal = smoothstep(88, 72, lat);
    float east = mix(0.5F, air[WIND_EAST_SUPPLY], zonal),
          west = mix(0.5F, air[WIND_WEST_SUPPLY], zonal);
    float belt_lat = fabsf((float)true_lat + 27 * drift * zonal), belt = rain_belt(belt_lat);
    float westerly = smoothstep(25, 37, belt_lat) * smoothstep(80, 64, belt_lat);
    float prevailing = mix(east, west, westerly), contrary = mix(west, east, westerly);
    float supply = max_f(prevailing, 0.8F * contrary * contrary);
    float lift = zonal * mix(air[WIND_EAST_LIFT], air[WIND_WEST_LIFT], westerly);

    /* Forests return their rain to the air, and warm currents bring monsoons to east coasts. */
    float recycled =
        0.33F + 0.35F * smoothstep(17, 4, belt_lat) + 0.3F * smoothstep(44, 58, belt_lat);
    float moisture = belt * mix(recycled, 1, supply);
    moisture += (1 - moisture) * 0.72F * smoothstep(0.42F, 1, east) * smoothstep(1, 0.72F, west) *
                bump(belt_lat, 28, 34);
    moisture += lift > 0 ? 0.6F * lift * prevailing : 0.85F * lift * moisture;

    float inland = 1 - 0.5F * (east + west), polar = (float)(place.y * place.y);
    float warmth = (9 + 12 * polar) * warmer + 7 * (west - 0.6F) * bump(lat, 58, 30) +
                   3 * inland * (1 - 2.5F * polar);
    return (float4){
        moisture + 0.45F * wetter, warmth,
        job->seasons * polar * (8 + 15 * inland) * (1 - 0.65F * smoothstep(62, 82, lat)), 0};
}

static planet_status fill_batch(void *data, size_t index) {
    const weather_job *job = data;
    direction_batch points;
    float noise[3][BATCH];
    raster_directions(job->map, index, &points);
    fractal_evaluate_triple(&job->noise, &points, 0, noise);
    for (size_t i = 0; i < points.count; i++)
        job->map->texels[index * BATCH + i] =
            weather_at(job, batch_get(&points, i), noise[0][i], noise[1][i], noise[2][i]);
    return PLANET_OK;
}

planet_status weather_build(raster *out, const ground *land, const stage_context *context) {
    weather_job *job = malloc(sizeof *job);
    if (!job)
        return PLANET_NO_MEMORY;
    const planet_noise_spec noise = {
        .octaves = 3, .frequency = 2.1, .lacunarity = 2.1, .persistence = 0.55};
    fractal_init(&job->noise, &noise, context->seed, context->kernel);
    double sine, cosine;
    sin_cos_degrees(context->recipe->tilt, &sine, &cosine);
    job->seasons = (float)sine / 0.4F;
    job->map = out;
    planet_status status = raster_init(out, WEATHER_SIZE, 1, context->kernel);
    if (status == PLANET_OK)
        status = winds_blow(&job->winds, land, context->runner);
    if (status == PLANET_OK)
        status = planet_run(context->runner, raster_batches(out), fill_batch, job);
    free(job);
    return status;
}
