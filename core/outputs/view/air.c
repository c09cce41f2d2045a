#include "core/outputs/view/air.h"

/* In scale heights: where the air is taken to end. */
#define TOP 11

/* Earth's: the scale height in metres and in radii, and the depth for blue light. */
#define EARTH_THICKNESS 8000
#define EARTH_THINNESS 0.00125
#define EARTH_DEPTH 0.24F

/* Where mountains are higher than life, the scale height grows so that they stay in the air, up to
 * so many radii. */
#define THICKNESS_IN_RELIEFS 0.6
#define THICKEST 0.035

/* The haze has a quarter of the gas's scale height. */
static float haze_density(float gas) {
    float low = min_f(gas, 1.1F);
    return low * low * low * low;
}

/* The sun through the air over a place, by an approximation to Chapman's function. */
static float4 sunlight_at(const air *self, float level, float density, float sun_height) {
    float steep = fabsf(sun_height), grazing = self->grazing;
    float gas = density * grazing / ((grazing - 1) * steep + 1),
          haze = haze_density(density) * 2 * grazing / ((2 * grazing - 1) * steep + 1);
    if (sun_height < 0) {
        float dip = ((float)self->floor / self->thickness + level) *
                    (1 - sqrtf(max_f(1 - steep * steep, 0)));
        float lowest = decay(level - dip);
        gas = 2 * grazing * lowest - gas;
        haze = 4 * grazing * haze_density(lowest) - haze;
    }
    /* Ozone takes out the green that would tinge a low sun. */
    const float4 ozone = {1.12F, 1.14F, 1, 1};
    return decay4(self->gas * ozone * gas + self->haze * haze + 1e-3F * gas);
}

static float level_of(const air *self, double radius) {
    return max_f((float)(radius - self->floor) / self->thickness, -0.7F);
}

float4 air_sunlight(const air *self, double height, float sun_height) {
    if (!self->present)
        return all4(1);
    float level = level_of(self, self->eye->radius + height);
    return sunlight_at(self, level, decay(level), sun_height);
}

/* Steps are closest round sunset. */
static float step_to_sun_height(int step) {
    float root = (float)step * (1.5F / SKYLIGHT_STEPS) - 0.5F;
    return root * fabsf(root);
}

float4 air_skylight(const air *self, float sun_height) {
    float root = sun_height < 0 ? -sqrtf(-sun_height) : sqrtf(sun_height);
    float at = clamp_f((root + 0.5F) * (SKYLIGHT_STEPS / 1.5F), 0, SKYLIGHT_STEPS - 1e-3F);
    int step = (int)at;
    return mix4(self->skylight[step], self->skylight[step + 1], at - (float)step);
}

/* A ray, from the planet's centre. */
typedef struct path {
    double nearest;       /* the distance along it to where it is lowest */
    double miss_squared;  /* its radius there, squared */
    double sunward_start; /* its start's part towards the sun */
    float to_sun;         /* the cosine of its angle to the sun */
    float gas_phase, haze_phase;
} path;

static void add_step(const air *self, const path *ray, double from, double to, veil *sum) {
    double middle = (from + to) / 2, past = middle - ray->nearest;
    double radius = sqrt(ray->miss_squared + past * past) + 1e-9;
    float sun_height =
        clamp_f((float)((ray->sunward_start + middle * ray->to_sun) / radius), -1, 1);
    float level = level_of(self, radius), density = decay(level);
    float4 gas = self->gas * density, haze = self->haze * (4 * haze_density(density) + 1e-9F);
    float4 clear = decay4((gas + haze) * ((float)(to - from) / self->thickness));
    /* Light that has been scattered before comes from all round. */
    float4 again = air_skylight(self, sun_height) * 0.62F + 0.05F * max_f(sun_height, 0);
    float4 source = sunlight_at(self, level, density, sun_height) *
                        (gas * ray->gas_phase + haze * ray->haze_phase) / (gas + haze) +
                    again;
    sum->light += sum->clear * (1 - clear) * source;
    sum->clear *= clear;
}

static veil along_from_centre(const air *self, vec3 start, float4 way, float4 sun, float length) {
    veil sum = {all4(0), all4(1)};
    vec3 unit = vec_unit(to_vec(way));
    path ray = {.nearest = -vec_dot(start, unit),
                .sunward_start = vec_dot(start, to_vec(sun)),
                .to_sun = dot3(way, sun)};
    ray.miss_squared = max_d(vec_dot(start, start) - ray.nearest * ray.nearest, 0);
    double top = self->floor + TOP * self->thickness, half = top * top - ray.miss_squared;
    if (!self->present || half <= 0)
        return sum;
    double from = max_d(ray.nearest - sqrt(half), 0), to = min_d(ray.nearest + sqrt(half), length);
    if (from >= to)
        return sum;
    const float forward = 0.68F;
    float spread = 1 + forward * forward - 2 * forward * ray.to_sun;
    ray.gas_phase = 0.1875F * (1 + ray.to_sun * ray.to_sun);
    ray.haze_phase = 0.06F + 0.19F * (1 - forward * forward) / (spread * sqrtf(spread));
    /* Steps are shortest where the air is thickest. */
    double lowest = clamp_d(ray.nearest, from, to), span = (to - from) / self->thickness;
    int steps = span < 0.08 ? 1 : span < 0.5 ? 3 : 7;
    double per_step = 1.0 / (steps * steps);
    for (int i = steps; i > 0 && lowest > from; i--)
        add_step(self, &ray, lowest - (lowest - from) * (i * i * per_step),
                 lowest - (lowest - from) * ((i - 1) * (i - 1) * per_step), &sum);
    for (int i = 0; i < steps && lowest < to; i++)
        add_step(self, &ray, lowest + (to - lowest) * (i * i * per_step),
                 lowest + (to - lowest) * ((i + 1) * (i + 1) * per_step), &sum);
    return sum;
}

veil air_along(const air *self, float4 from, float4 way, float length) {
    vec3 start = {from[0], from[1], from[2] + (self->eye->radius + self->eye->height)};
    veil sum = along_from_centre(self, start, way, self->eye->sun, length);
    /* The field's colours are lighter than real ground, so the sky is made lighter to match. */
    sum.light *= length < INFINITY ? 1 : 1.4F - 0.35F * (1 - sum.clear[1]);
    return sum;
}

/* The mean of the sky over level ground, from directions that each stand for an equal share. */
static float4 gather_sky(const air *self, float sun_height) {
    enum { WAYS = 24 };
    float4 sun = {sqrtf(1 - sun_height * sun_height), 0, sun_height}, sum = {0};
    for (int i = 0; i < WAYS; i++) {
        double sine, cosine, out = sqrt((i + 0.5) / WAYS);
        sin_cos_degrees(137.5 * i, &sine, &cosine);
        float4 way = from_vec((vec3){out * cosine, out * sine, sqrt(1 - out * out)});
        sum += along_from_centre(self, (vec3){0, 0, self->floor}, way, sun, INFINITY).light;
    }
    return sum / WAYS;
}

void air_init(air *self, const planet_field *field, const camera *eye, const float linear[256]) {
    const planet_info info = planet_field_info(field);
    double thickness =
        clamp_d(THICKNESS_IN_RELIEFS * eye->relief,
                min_d(EARTH_THICKNESS, 2 * EARTH_THINNESS * eye->radius), THICKEST * eye->radius);
    float lowland = field->has_sea ? 0 : field->shore + 0.35F * field->uplands;
    *self = (air){.eye = eye,
                  .present = info.has_air,
                  .floor = eye->radius + min_f(lowland, field->summit) * eye->relief,
                  .thickness = (float)thickness};
    self->grazing = (float)sqrt(PI / 2 * self->floor / thickness);
    const uint8_t *srgb = info.atmosphere_color;
    float4 color = {linear[srgb[0]], linear[srgb[1]], linear[srgb[2]], 1};
    /* Air that is not blue owes its colour to dust, which dims all colours alike. */
    self->gas = EARTH_DEPTH * (color + 0.004F);
    self->haze = all4(0.016F);
    for (int bounce = 0; bounce < 2 && self->present; bounce++)
        for (int step = 0; step <= SKYLIGHT_STEPS; step++)
            self->skylight[step] = gather_sky(self, step_to_sun_height(step));
    self->skylight[0] = all4(0);
}
