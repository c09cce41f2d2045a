/* The pixels are split into light and dark, whatever the two colours are. That mask is blurred just
 * enough to lose its steps, and turned into a distance from the coast. */
#include "core/stages/tectonics/sketch.h"

/* Lights and darks whose means are closer than this are one colour. */
#define LEAST_CONTRAST 0.06F

/* The blur's deviation, in pixels. More would lose a line that is one pixel wide. */
#define BLUR 0.55F

/* Its limits, in the graticule's cells. */
#define LEAST_BLUR 0.4F
#define MOST_BLUR (GRATICULE_ROWS / 8.0F)

/* The share of the surface that plates may turn from land to sea or back, and the most radians. */
#define PLATES_SHARE 0.012F
#define MOST_LEEWAY 0.03F

enum { SHADES = 256, SPLITTING_ROUNDS = 20 };

/* Clear pixels are dark. */
static float brightness(const sketch *self, size_t pixel) {
    const uint16_t *samples = self->image->samples + pixel * (size_t)self->image->channels;
    float alpha = self->image->channels == 2 ? (float)samples[1] / UINT16_MAX : 1;
    return self->by_alpha ? alpha : alpha * (float)samples[0] / UINT16_MAX;
}

/* Halfway between the means of the two sides, after Ridler and Calvard. NaN for one colour. */
static float find_threshold(const double *counts) {
    int darkest = 0, lightest = SHADES - 1;
    while (darkest < lightest && counts[darkest] == 0)
        darkest++;
    while (lightest > darkest && counts[lightest] == 0)
        lightest--;
    double means[2] = {darkest, lightest};
    for (int round = 0; round < SPLITTING_ROUNDS && darkest < lightest; round++) {
        double sums[2] = {0}, totals[2] = {0};
        for (int shade = darkest; shade <= lightest; shade++) {
            int side = 2 * shade > means[0] + means[1];
            sums[side] += counts[shade] * shade;
            totals[side] += counts[shade];
        }
        means[0] = sums[0] / totals[0];
        means[1] = sums[1] / totals[1];
    }
    return means[1] - means[0] < LEAST_CONTRAST * SHADES
               ? NAN
               : (float)((means[0] + means[1] + 1) / (2 * SHADES));
}

static float split(const sketch *self) {
    double counts[SHADES] = {0};
    for (size_t i = 0; i < (size_t)self->image->width * (size_t)self->image->height; i++)
        counts[min_i((int)(brightness(self, i) * SHADES), SHADES - 1)]++;
    return find_threshold(counts);
}

static bool is_land(const sketch *self, int row, int column) {
    return brightness(self, (size_t)row * (size_t)self->image->width + (size_t)column) >
           self->threshold;
}

/* -1 to 1: the mean over the pixels that a cell covers, each by how much of it they do. */
static float land_in_cell(const sketch *self, int row, int column) {
    int width = self->image->width, height = self->image->height;
    /* In units that both grids are whole in. */
    int top = row * height, left = column * width;
    float sum = 0;
    for (int y = top / GRATICULE_ROWS; y * GRATICULE_ROWS < top + height; y++)
        for (int x = left / GRATICULE_COLUMNS; x * GRATICULE_COLUMNS < left + width; x++) {
            int down =
                    min_i((y + 1) * GRATICULE_ROWS, top + height) - max_i(y * GRATICULE_ROWS, top),
                across = min_i((x + 1) * GRATICULE_COLUMNS, left + width) -
                         max_i(x * GRATICULE_COLUMNS, left);
            sum += (float)(is_land(self, y, x) ? down * across : -down * across);
        }
    return sum / ((float)width * (float)height);
}

planet_status sketch_read(sketch *self, const planet_image *image) {
    self->image = image;
    self->by_alpha = false;
    self->threshold = split(self);
    if (isnan(self->threshold)) {
        self->by_alpha = true;
        self->threshold = split(self);
    }
    if (isnan(self->threshold)) {
        self->by_alpha = false;
        self->threshold = 0.5F;
    }
    for (int cell = 0; cell < GRATICULE_CELLS; cell++)
        self->inland.cells[cell] =
            land_in_cell(self, cell / GRATICULE_COLUMNS, cell % GRATICULE_COLUMNS);
    float pixel = (float)GRATICULE_ROWS / (float)min_i(image->height, max_i(image->width / 2, 1)),
          length;
    graticule_blur(&self->inland, clamp_f(BLUR * pixel, LEAST_BLUR, MOST_BLUR));
    planet_status status = graticule_to_distance(&self->inland, &length);
    if (status == PLANET_OK)
        self->leeway = min_f(PLATES_SHARE * 4 * (float)PI / (length + 1), MOST_LEEWAY);
    return status;
}

bool sketch_has_land(const sketch *self, vec3 place) {
    double lat, lon;
    planet_lat_lon(place, &lat, &lon);
    int width = self->image->width, height = self->image->height;
    return is_land(self, min_i((int)((90 - lat) / 180 * height), height - 1),
                   min_i((int)((lon + 180) / 360 * width), width - 1));
}

void sketch_evaluate(const sketch *self, const direction_batch *points, float *inland) {
    for (size_t i = 0; i < points->count; i++) {
        double lat, lon;
        planet_lat_lon(batch_get(points, i), &lat, &lon);
        inland[i] = graticule_read(&self->inland, lat, lon);
    }
}
