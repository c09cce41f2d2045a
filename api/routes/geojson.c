#include "api/routes/geojson.h"

#include <math.h>

#include "api/base/json.h"
#include "api/base/number.h"

enum { POINT_DECIMALS = 4, WHOLE_DIGITS = 3 };

void geojson_open_feature(text *out, uint64_t id) {
    json_open(out, NULL, '{');
    json_string(out, "type", "Feature");
    json_whole(out, "id", id);
    json_open(out, "properties", '{');
}

static void write_position(text *out, planet_lon_lat place, int decimals) {
    double scale = power_of_ten(decimals);
    const double position[] = {rint(place.lon * scale) / scale, rint(place.lat * scale) / scale};
    json_numbers(out, NULL, position, 2, WHOLE_DIGITS + decimals);
}

static void open_geometry(text *out, const char *type) {
    json_close(out, '}');
    json_open(out, "geometry", '{');
    json_string(out, "type", type);
    json_key(out, "coordinates");
}

void geojson_close_as_point(text *out, planet_vec3 direction) {
    planet_lon_lat place;
    planet_lat_lon(direction, &place.lat, &place.lon);
    open_geometry(out, "Point");
    write_position(out, place, POINT_DECIMALS);
    text_add(out, "}}");
}

void geojson_close_as_area(text *out, const planet_ring *rings, size_t count, int decimals) {
    size_t polygons = 0;
    for (size_t i = 0; i < count; i++)
        polygons += !rings[i].hole;
    open_geometry(out, polygons > 1 ? "MultiPolygon" : "Polygon");
    text_add(out, polygons > 1 ? "[[" : "[");
    for (const planet_ring *ring = rings; ring < rings + count; ring++) {
        if (ring > rings && !ring->hole)
            text_add(out, "],[");
        json_open(out, NULL, '[');
        for (size_t i = 0; i < ring->count; i++)
            write_position(out, ring->points[i], decimals);
        json_close(out, ']');
    }
    text_add(out, polygons > 1 ? "]]}}" : "]}}");
}
