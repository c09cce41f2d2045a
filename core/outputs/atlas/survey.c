#include "core/outputs/atlas/survey.h"

/* A task takes a band of rows in square blocks, whose points share the working out of valleys. */
enum { BLOCK = 16 };

/* Near the poles columns crowd together, and only every so many are sampled. */
static int stride_at(const survey *self, int row) {
    double width = self->row_cosines[row];
    return width == 0 ? COLUMNS : width < 0.125 ? 8 : width < 0.25 ? 4 : width < 0.5 ? 2 : 1;
}

static void sample_nodes(survey *self, const uint32_t *nodes, size_t count) {
    direction_batch points;
    field_values values;
    for (size_t i = 0; i < count; i++)
        batch_set(&points, i, node_direction(self, nodes[i]));
    batch_seal(&points, count);
    field_evaluate(&self->field, &(field_query){NODE_SPACING, PLANET_WATER_NONE, FIELD_SHAPE},
                   &points, &values);
    for (size_t i = 0; i < count; i++) {
        uint8_t water = values.water.kind[i] == WATER_RIVER ? WATER_NONE : values.water.kind[i];
        self->waters[nodes[i]] = water;
        self->heights[nodes[i]] =
            water == WATER_LAKE ? values.water.level[i] : values.ground.height[i];
    }
}

static void fill_row(survey *self, int row) {
    int stride = stride_at(self, row);
    for (int column = 0; stride > 1 && column < COLUMNS; column++) {
        uint32_t west = node_at(row, column - column % stride),
                 east = node_at(row, column - column % stride + stride), own = node_at(row, column);
        float share = (float)(column % stride) / (float)stride,
              height = mix(self->heights[west], self->heights[east], share);
        bool eastern = is_sea(self, west) == is_sea(self, east)
                           ? share > 0.5F
                           : (height < 0) == is_sea(self, east);
        self->waters[own] = self->waters[eastern && own != west ? east : west];
        self->heights[own] = height;
    }
}

static planet_status survey_band(void *data, size_t index) {
    survey *self = data;
    int top = (int)index * BLOCK, end = min_i(top + BLOCK, ROWS);
    uint32_t nodes[BATCH];
    size_t count = 0;
    for (int column = 0; column < COLUMNS; column++)
        for (int row = top; row < end; row++) {
            if (column % stride_at(self, row) == 0)
                nodes[count++] = node_at(row, column);
            if (count == BATCH) {
                sample_nodes(self, nodes, count);
                count = 0;
            }
        }
    if (count > 0)
        sample_nodes(self, nodes, count);
    for (int row = top; row < end; row++)
        fill_row(self, row);
    return PLANET_OK;
}

static planet_field with_strokes_at_real_size(const planet_field *field) {
    planet_field real = field_lifelike(field);
    real.stroke_count = field->stroke_count;
    return real;
}

planet_status survey_create(const planet_field *field, const planet_runner *runner, survey **out) {
    survey *self = *out = planet_alloc(sizeof *self);
    if (!self)
        return PLANET_NO_MEMORY;
    self->field = with_strokes_at_real_size(field);
    for (int row = 0; row < ROWS; row++)
        sin_cos_degrees(90 - (double)row / NODES_A_DEGREE, &self->row_sines[row],
                        &self->row_cosines[row]);
    for (int column = 0; column < COLUMNS; column++)
        sin_cos_degrees((double)column / NODES_A_DEGREE - 180, &self->column_sines[column],
                        &self->column_cosines[column]);
    planet_status status = planet_run(runner, divide_up(ROWS, BLOCK), survey_band, self);
    uint32_t top = 0;
    for (uint32_t node = 1; status == PLANET_OK && node < NODE_COUNT; node++)
        top = self->heights[node] > self->heights[top] ? node : top;
    self->top = top;
    return status;
}

void nodes_round(vec3 direction, uint32_t out[4]) {
    double lat, lon;
    planet_lat_lon(direction, &lat, &lon);
    int row = min_i((int)((90 - lat) * NODES_A_DEGREE), ROWS - 2),
        column = (int)((lon + 180) * NODES_A_DEGREE);
    for (int corner = 0; corner < 4; corner++)
        out[corner] = node_at(row + corner / 2, column + corner % 2);
}
