/* What a field says of the months. */
#include "core/field/parts.h"

bool planet_field_has_seasons(const planet_field *field) {
    return field->world->climate.stage->seasons;
}

planet_status planet_field_set_month(planet_field *field, int month) {
    if (month < 0 || month > PLANET_MONTHS || (month && !planet_field_has_seasons(field)))
        return PLANET_INVALID;
    field->month = month;
    return PLANET_OK;
}

void field_koppen(const planet_field *field, const direction_batch *points,
                  const climate_values *air, uint8_t *out) {
    if (!field->has_ground) {
        memset(out, PLANET_KOPPEN_NONE, points->count);
        return;
    }
    const climate *own = &field->world->climate;
    climate_months months;
    own->stage->seasons->list_months(own->state, points, air, &months);
    for (size_t i = 0; i < points->count; i++) {
        float temperature[PLANET_MONTHS], rain[PLANET_MONTHS];
        for (int month = 0; month < PLANET_MONTHS; month++) {
            temperature[month] = months.temperature[month][i];
            rain[month] = months.rain[month][i];
        }
        out[i] = (uint8_t)planet_koppen_of(temperature, rain);
    }
}

void field_flows(const planet_field *field, const direction_batch *points,
                 const water_values *water, climate_flows *out) {
    const climate *own = &field->world->climate;
    own->stage->seasons->find_flows(own->state, points, field->month, out);
    for (size_t i = 0; i < points->count; i++)
        if (water->kind[i] != WATER_SEA)
            out->current[0][i] = out->current[1][i] = 0;
}
