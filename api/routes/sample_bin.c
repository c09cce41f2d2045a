/* sample.bin: chosen fields at points, as columns of float32. */
#include <stdlib.h>

#include "api/request/fields.h"
#include "api/routes/table.h"

static const sample_field *field_at(const request *self, size_t place) {
    return &sample_fields[((const uint8_t *)self->options.fields.items)[place]];
}

bool sample_bin_resolve(request *self, problem *why) {
    value_list *fields = &self->options.fields;
    if (fields->size == 0) {
        free(fields->items);
        *fields = (value_list){0};
        if (!fields_read((raw_value){.text = "height"}, NULL, fields, why))
            return false;
    }
    for (size_t i = 0; i < fields->size; i++) {
        const sample_field *each = field_at(self, i);
        if (each->since > self->recipe.edition)
            return refuse_newer("fields", each->name, each->since, self->recipe.edition, why);
    }
    return sample_resolve(self, why);
}

static size_t point_count(const request *self) {
    return self->options.points.size / sizeof(sample_point);
}

request_cost sample_bin_cost(const request *self) {
    double count = (double)point_count(self), columns = 0, probes = 1;
    for (size_t i = 0; i < self->options.fields.size; i++) {
        planet_column first = field_at(self, i)->first;
        columns += (double)field_at(self, i)->columns;
        probes = first == PLANET_COLUMN_NORMAL || first == PLANET_COLUMN_SLOPE ? 5 : probes;
    }
    return (request_cost){.samples = 3 * probes * count,
                          .lone_points = sample_cost(self).lone_points,
                          .bytes = (64 + 4 * (PLANET_COLUMN_COUNT + columns)) * count + 1e6};
}

planet_status sample_bin_render(const render_context *context, body *out) {
    const request *asked = context->request;
    size_t count = point_count(asked);
    float *columns[PLANET_COLUMN_COUNT] = {0};
    planet_vec3 *directions = calloc(count + 1, sizeof *directions);
    float *room = calloc(PLANET_COLUMN_COUNT * count + 1, sizeof *room);
    planet_status status = directions && room ? PLANET_OK : PLANET_NO_MEMORY;
    for (size_t i = 0; directions && i < count; i++)
        directions[i] = ((const sample_point *)asked->options.points.items)[i].direction;
    for (size_t i = 0; room && i < asked->options.fields.size; i++)
        for (size_t part = 0; part < field_at(asked, i)->columns; part++) {
            size_t column = field_at(asked, i)->first + part;
            columns[column] = room + column * count;
        }
    if (status == PLANET_OK)
        status = planet_sample_columns(context->field, directions, count, asked->options.spacing,
                                       context->runner, columns);
    for (size_t i = 0; status == PLANET_OK && i < asked->options.fields.size; i++)
        for (size_t part = 0; part < field_at(asked, i)->columns; part++)
            body_add_bytes(out, columns[field_at(asked, i)->first + part], count * sizeof(float));
    free(room);
    free(directions);
    return status;
}
