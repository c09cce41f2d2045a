/* A piece's bounds and error, from a grid of probes. The layers' own bounds hold everywhere at
 * once, and so are far too loose for one piece; they only cap what is measured here. */
#include "core/outputs/lod/bounds.h"

#include "core/outputs/lod/chart.h"

enum { PROBES = 12, PROBE_COUNT = PROBES * PROBES };

/* No error is stated as less than this many spacings. It covers what the probes miss, and makes
 * clients refine level ground too, whose colours need it. */
#define LEAST_ERROR 2.5

/* The stated error over the largest that is measured. */
#define ERROR_SAFETY 2.5

/* Where probes cannot see fine valleys: the error at their own spacing, over the sharpest bend
 * among them, and how far level ground may rise or fall between them, in their gaps. */
#define UNSEEN_ERROR 2.5
#define UNSEEN_SLOPE 0.7

/* The steepest that a built-in brush gets, in its heights per radius. */
#define STROKE_SLOPE 16.0

/* A piece's place, for finding the strokes on it. */
typedef struct outline {
    vec3 middle;
    double reach;    /* radians, to its furthest corner */
    vec3 inwards[4]; /* square to the planes of a tile's sides; else zero */
} outline;

static outline outline_of(const planet_field *field, const planet_piece *piece) {
    const chart own = chart_of(piece);
    bool tile = piece->kind == PLANET_PIECE_TILE;
    double middle = tile ? 0.5 : 1.0 / 3;
    const vec3 corners[4] = {chart_direction(&own, 0, 0), chart_direction(&own, 1, 0),
                             chart_direction(&own, tile, 1), chart_direction(&own, 0, 1)};
    outline out = {.middle = chart_direction(&own, middle, middle)};
    for (size_t i = 0; i < 4; i++) {
        out.reach = max_d(out.reach, vec_angle(out.middle, corners[i]) * DEGREE);
        vec3 square = vec_cross(corners[i], vec_sub(corners[(i + 1) % 4], corners[i]));
        if (tile && field->strokes_are_local)
            out.inwards[i] = vec_unit(vec_scale(square, vec_dot(square, out.middle)));
    }
    return out;
}

/* Steps *number on to the next stroke that may touch it, from that one. False after the last. */
static bool find_stroke(const planet_field *field, const outline *place, size_t *number,
                        stroke_extent *out) {
    for (; (*number = field_next_stroke(field, *number, place->middle, place->reach)) <
           field->stroke_count;
         ++*number) {
        *out = field_stroke_extent(field, *number);
        bool touches = true;
        for (size_t i = 0; i < 4; i++)
            touches &= vec_dot(out->centre, place->inwards[i]) >= -out->radius;
        if (touches)
            return true;
    }
    return false;
}

double tile_skirt_depth(const planet_field *field, const planet_piece *tile) {
    /* The gap to a coarser neighbour is at most its sag and the whole range of heights. */
    double cell = piece_angle(tile) / tile->rows, deepest = 12 * cell * field->radius,
           depth = field_height_span(field) * field->relief + 8 * cell * cell * field->radius,
           tallest = 0;
    if (field->stroke_count > 0 && field->strokes_are_local && depth < deepest) {
        const outline place = outline_of(field, tile);
        stroke_extent each;
        for (size_t i = 0; find_stroke(field, &place, &i, &each); i++)
            tallest = max_d(tallest, each.size);
    }
    return min_d(deepest, depth + 2 * tallest);
}

typedef struct probing {
    const planet_field *field;
    const planet_piece *piece;
    chart chart;
    direction_batch points;
    float low, high;             /* normalised, of what the water mode shows */
    float ground_high, steepest; /* the latter between neighbouring probes */
} probing;

static void place_probes(probing *self) {
    for (size_t i = 0; i < PROBE_COUNT; i++) {
        size_t row = i / PROBES;
        double s = (double)(i % PROBES) / (PROBES - 1), t = (double)row / (PROBES - 1);
        batch_set(&self->points, i,
                  chart_direction(&self->chart,
                                  self->piece->kind == PLANET_PIECE_PATCH ? s * (1 - t) : s, t));
    }
    batch_seal(&self->points, PROBE_COUNT);
}

static void probe(probing *self, const direction_batch *points, double spacing,
                  field_values *values) {
    field_evaluate(self->field, &(field_query){spacing, self->piece->water, FIELD_SHAPE}, points,
                   values);
    const float *heights = values->ground.height;
    for (size_t i = 0; i < PROBE_COUNT; i++) {
        self->low = min_f(self->low, values->elevation[i]);
        self->high = max_f(self->high, values->elevation[i]);
        self->ground_high = max_f(self->ground_high, heights[i]);
        self->steepest =
            max_f(self->steepest, max_f(i % PROBES ? fabsf(heights[i] - heights[i - 1]) : 0,
                                        i >= PROBES ? fabsf(heights[i] - heights[i - PROBES]) : 0));
    }
}

/* Compares the mesh with full detail at each probe. */
static double measure_error(probing *self, double spacing, const field_values *full) {
    int rows = self->piece->rows;
    vec3 on_mesh[PROBE_COUNT] = {0};
    for (int corner = 0; corner < 3; corner++) {
        direction_batch vertices;
        field_values values;
        double weights[PROBE_COUNT];
        for (int i = 0; i < PROBE_COUNT; i++) {
            int probe_row = i / PROBES;
            double s = (double)(i % PROBES * rows) / (PROBES - 1),
                   t = (double)(probe_row * rows) / (PROBES - 1);
            int column = min_i((int)s, rows - 1), row = min_i((int)t, rows - 1);
            s -= column;
            t -= row;
            weights[i] = corner == 0 ? 1 - max_d(s, t) : corner == 1 ? fabs(s - t) : min_d(s, t);
            batch_set(&vertices, (size_t)i,
                      tile_point(self->piece, column + (corner + (s > t) >= 2),
                                 row + (corner + (s <= t) >= 2)));
        }
        batch_seal(&vertices, PROBE_COUNT);
        probe(self, &vertices, spacing, &values);
        for (size_t i = 0; i < PROBE_COUNT; i++)
            on_mesh[i] =
                vec_step(on_mesh[i],
                         field_position(self->field, batch_get(&vertices, i), values.elevation[i]),
                         weights[i]);
    }
    double worst = 0;
    for (size_t i = 0; i < PROBE_COUNT; i++)
        worst = max_d(worst, fabs(vec_length(on_mesh[i]) - self->field->radius -
                                  full->elevation[i] * self->field->relief));
    return worst;
}

/* Strokes can be smaller than the gaps between probes, and as tall and steep as they like. */
static void allow_for_strokes(const probing *self, planet_bounds *out) {
    const planet_field *field = self->field;
    double width = piece_angle(self->piece), cell = width / self->piece->rows,
           reach = out->reach * DEGREE;
    /* It rises a little with each level up, so that a parent's error is above its child's. */
    double growth = 1 + 0.015 * (PLANET_LEVEL_MAX - self->piece->level);
    const outline place = outline_of(field, self->piece);
    stroke_extent each;
    for (size_t i = 0; find_stroke(field, &place, &i, &each); i++) {
        double distance = vec_length(vec_sub(each.centre, out->direction));
        if (distance > each.radius + reach || distance + reach < each.plane_reach)
            continue;
        out->error =
            max_d(out->error, growth * each.size * min_d(STROKE_SLOPE * cell / each.radius, 1));
        if (each.radius > width)
            continue;
        out->lowest = each.flattens ? min_d(out->lowest, each.low) : out->lowest - each.size;
        out->highest = each.flattens ? max_d(out->highest, each.high) : out->highest + each.size;
    }
}

/* Returns the metres that heights may pass the probes' by, besides the rise between them. */
static double probe_in_full(probing *self, double own, planet_bounds *out) {
    const planet_piece *piece = self->piece;
    double width = piece_angle(piece);
    field_values full, coarse;
    probe(self, &self->points, 0, &full);
    if (piece->kind == PLANET_PIECE_TILE)
        out->error = ERROR_SAFETY * measure_error(self, own, &full);
    else
        probe(self, &self->points, isnan(piece->spacing) ? width / 3 : own, &coarse);
    return 0.03 * width * self->field->radius;
}

/* The most that the layers lose at a spacing, at any probe. */
static float layers_omit(const probing *self, const layer_values *full, double spacing) {
    layer_values coarse;
    field_layers(self->field, &self->points, spacing, &coarse);
    float most = 0;
    for (size_t i = 0; i < PROBE_COUNT; i++)
        most = max_f(most, fabsf(coarse.height[i] - full->height[i]));
    return most;
}

static float sharpest_bend(const float *heights) {
    float most = 0;
    for (size_t line = 0; line < PROBES; line++)
        for (size_t i = 1; i + 1 < PROBES; i++) {
            const float *along = &heights[line * PROBES + i], *down = &heights[i * PROBES + line];
            most = max_f(most, max_f(fabsf(along[-1] + along[1] - 2 * *along),
                                     fabsf(down[-PROBES] + down[PROBES] - 2 * *down)));
        }
    return most;
}

/* The same for land that is slow to probe in full. Its finer valleys are judged by the coarser
 * ones; only the layers under it are read at full detail. */
static double probe_coarsely(probing *self, double own, planet_bounds *out) {
    const planet_field *field = self->field;
    const planet_piece *piece = self->piece;
    double width = piece_angle(piece), gap = (float)(width / (PROBES - 1));
    field_values seen, coarse;
    layer_values full;
    probe(self, &self->points, gap, &seen);
    field_layers(field, &self->points, 0, &full);
    double unseen = layers_omit(self, &full, gap);
    if (piece->kind == PLANET_PIECE_TILE) {
        double cell = max_d(own, width / piece->rows), finer = min_d(cell / gap, 1);
        double layers = 2 * cell < gap ? layers_omit(self, &full, 2 * cell) : unseen;
        out->error = (ERROR_SAFETY * layers +
                      UNSEEN_ERROR * sharpest_bend(seen.ground.height) * sqrt(finer)) *
                     field->relief;
        if (2 * cell > gap)
            out->error += ERROR_SAFETY * measure_error(self, max_d(own, gap), &seen);
    } else {
        probe(self, &self->points, isnan(piece->spacing) ? width / 3 : max_d(own, gap), &coarse);
    }
    return UNSEEN_SLOPE * gap * field->radius +
           (1.5 * unseen + sharpest_bend(seen.ground.height)) * field->relief;
}

static void find_heights(probing *self, planet_bounds *out) {
    const planet_field *field = self->field;
    const planet_piece *piece = self->piece;
    bool tile = piece->kind == PLANET_PIECE_TILE, sea = field->has_sea;
    double width = piece_angle(piece),
           own = isnan(piece->spacing)
                     ? field_spacing(field, planet_piece_spacing(piece, piece->rows, field->radius))
                     : field_spacing(field, piece->spacing);
    double unseen = (field->cheap_spacing > 0 ? probe_coarsely : probe_in_full)(self, own, out),
           margin = 1.5 * self->steepest * field->relief + unseen;
    if (tile)
        out->error = max_d(LEAST_ERROR * width / piece->rows * field->radius, out->error);
    out->lowest = self->low * field->relief - margin;
    out->highest = max_d(self->ground_high * field->relief + margin,
                         self->high * field->relief + 0.01 * width * field->radius);
    allow_for_strokes(self, out);
    double floor =
        (sea && piece->water == PLANET_WATER_FLAT ? max_f(field->floor, 0) : field->floor) *
        field->relief;
    double least_top = sea && piece->water != PLANET_WATER_NONE ? 0 : floor;
    out->lowest = max_d(out->lowest, floor);
    out->highest = max_d(min_d(out->highest, field->ceiling * field->relief), least_top);
}

static void find_boxes(const probing *self, planet_bounds *out) {
    const planet_piece *piece = self->piece;
    double radius = self->field->radius, skirt = piece->kind == PLANET_PIECE_TILE && piece->skirt
                                                     ? tile_skirt_depth(self->field, piece)
                                                     : 0;
    const double radii[2] = {max_d(radius + out->lowest - skirt, 0), radius + out->highest};
    vec3 axes[3] = {chart_tangent(&self->chart, out->direction), {0, 0, 0}, out->direction};
    axes[1] = vec_cross(axes[2], axes[0]);
    /* The sphere bulges between probes, and positions are rounded. */
    double gap = 1.5 * piece_angle(piece) / (PROBES - 1),
           pad =
               radii[1] * (gap * gap / 4 + 2e-3 * gap + 2e-7 * (piece->kind == PLANET_PIECE_PATCH));
    vec3 low = {INFINITY, INFINITY, INFINITY}, high = vec_scale(low, -1);
    out->min = low;
    out->max = high;
    for (size_t i = 0; i < 2 * (size_t)PROBE_COUNT; i++) {
        vec3 point = vec_scale(batch_get(&self->points, i / 2), radii[i % 2]),
             local = {vec_dot(point, axes[0]), vec_dot(point, axes[1]), vec_dot(point, axes[2])};
        low = vec_min(low, local);
        high = vec_max(high, local);
        out->min = vec_min(out->min, vec_sub(point, (vec3){pad, pad, pad}));
        out->max = vec_max(out->max, vec_add(point, (vec3){pad, pad, pad}));
    }
    const double ends[3][2] = {{low.x, high.x}, {low.y, high.y}, {low.z, high.z}};
    for (int axis = 0; axis < 3; axis++) {
        out->centre = vec_step(out->centre, axes[axis], (ends[axis][0] + ends[axis][1]) / 2);
        out->half_axes[axis] = vec_scale(axes[axis], (ends[axis][1] - ends[axis][0]) / 2 + pad);
    }
    for (size_t i = 0; i < 2 * (size_t)PROBE_COUNT; i++)
        out->radius =
            max_d(out->radius,
                  pad + vec_length(vec_sub(vec_scale(batch_get(&self->points, i / 2), radii[i % 2]),
                                           out->centre)));
}

planet_bounds planet_piece_bounds(const planet_field *field, const planet_piece *piece) {
    planet_bounds out = {0};
    if (!piece_is_valid(piece))
        return out;
    probing self = {field,
                    piece,
                    chart_of(piece),
                    .low = INFINITY,
                    .high = -INFINITY,
                    .ground_high = -INFINITY};
    place_probes(&self);
    double middle = piece->kind == PLANET_PIECE_TILE ? 0.5 : 1.0 / 3;
    out.direction = chart_direction(&self.chart, middle, middle);
    static const size_t corners[] = {0, PROBES - 1, PROBE_COUNT - PROBES, PROBE_COUNT - 1};
    for (size_t i = 0; i < COUNT_OF(corners); i++)
        out.reach = max_d(out.reach, vec_angle(out.direction, batch_get(&self.points, corners[i])));
    find_heights(&self, &out);
    find_boxes(&self, &out);
    return out;
}

/* The degrees round a ball that can be seen from this far from its centre. */
static double horizon(double ball, double distance) {
    return atan2_degrees(sqrt(max_d(distance * distance - ball * ball, 0)), ball);
}

bool planet_piece_is_hidden(const planet_field *field, const planet_piece *piece,
                            const planet_bounds *bounds, planet_vec3 camera) {
    bool flooded = field->has_sea && piece->water == PLANET_WATER_FLAT;
    /* The ball is smaller by the sag of the coarsest mesh that could be in the way. */
    double cell = piece_angle(piece) / 3,
           ball =
               (field->radius + (flooded ? max_f(field->floor, 0) : field->floor) * field->relief) *
               (1 - cell * cell / 4);
    double distance = vec_length(camera);
    return distance > ball &&
           vec_angle(camera, bounds->direction) - bounds->reach >
               horizon(ball, distance) + horizon(ball, field->radius + bounds->highest);
}
