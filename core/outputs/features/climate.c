/* The year at one place. */
#include "core/field/field.h"

planet_status planet_sample_climate(const planet_field *field, planet_vec3 direction,
                                    double spacing, planet_climate *out) {
    if (!planet_field_has_seasons(field) || isnan(spacing) ||
        !isnormal(vec_dot(direction, direction)))
        return PLANET_INVALID;
    const field_query query = {field_spacing(field, spacing), PLANET_WATER_FLAT, FIELD_COLOR};
    direction_batch point;
    batch_set(&point, 0, direction);
    batch_seal(&point, 1);
    field_values values;
    planet_field dated = *field;
    for (dated.month = 1; dated.month <= PLANET_MONTHS; dated.month++) {
        climate_flows flows;
        field_evaluate(&dated, &query, &point, &values);
        field_flows(&dated, &point, &values.water, &flows);
        out->months[dated.month - 1] =
            (struct planet_month){values.air.temperature[0],
                                  values.air.rain_now[0],
                                  field->has_cover ? values.cover[PLANET_COVER_SNOW][0] : 0,
                                  {flows.wind[0][0], flows.wind[1][0]},
                                  {flows.current[0][0], flows.current[1][0]}};
    }
    uint8_t koppen;
    field_koppen(field, &point, &values.air, &koppen);
    out->koppen = koppen;
    out->height = values.ground.height[0] * field->relief;
    dated.month = 0;
    field_evaluate(&dated, &query, &point, &values);
    out->temperature = values.air.temperature[0];
    out->rain = values.air.rain[0];
    return PLANET_OK;
}
