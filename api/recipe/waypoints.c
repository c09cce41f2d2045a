#include "api/recipe/waypoints.h"

#include <math.h>
#include <stdlib.h>

#include "api/base/json.h"
#include "api/params/spec.h"

/* Points are rounded to this share of a degree, like a stroke's place. */
#define STEPS_A_DEGREE 1e6

static const value_spec coordinates[2] = {{"lat", REAL(0, -90, 90)}, {"lon", REAL(0, -360, 360)}};

static planet_waypoint *allocate(planet_stroke *way, size_t count, problem *why) {
    planet_waypoint *points = calloc(count + 1, sizeof *points);
    way->path = points;
    way->path_count = points ? count : 0;
    if (!points)
        refuse_no_memory(why);
    return points;
}

/* Takes {lat, lon} too, and passes over what else it has, so that sites and samples can
 * be joined. */
static bool read_point(const cJSON *item, const char *path, size_t index, planet_waypoint *out,
                       problem *why) {
    bool is_pair = cJSON_IsArray(item) && cJSON_GetArraySize(item) == 2;
    double degrees[2];
    for (int axis = 0; axis < 2; axis++) {
        const value_spec *spec = &coordinates[axis];
        const cJSON *given = is_pair                ? cJSON_GetArrayItem(item, axis)
                             : cJSON_IsObject(item) ? cJSON_GetObjectItem(item, spec->name)
                                                    : NULL;
        if (!given)
            return refuse_at_path(why, path_element(path, index).text, "must be [lat, lon].");
        /* The label is only worth spelling once something is wrong. */
        if (!value_parse(spec, "", raw_from_json(given), &degrees[axis], why))
            return value_parse(spec, path_member(path_element(path, index).text, spec->name).text,
                               raw_from_json(given), &degrees[axis], why);
        degrees[axis] = round(degrees[axis] * STEPS_A_DEGREE) / STEPS_A_DEGREE + 0.0;
    }
    *out = (planet_waypoint){degrees[0], degrees[1]};
    return true;
}

bool waypoints_read(const cJSON *list, const char *path, planet_stroke *out, problem *why) {
    const cJSON *item;
    size_t count;
    if (!read_list(list, path, PLANET_STATIONS_MAX, &item, &count, why))
        return false;
    planet_waypoint *points = allocate(out, count, why);
    for (size_t i = 0; points && i < count; i++, item = item->next)
        if (!read_point(item, path, i, &points[i], why))
            return false;
    return points;
}

void waypoints_write(const planet_stroke *way, text *out) {
    json_open(out, "path", '[');
    for (const planet_waypoint *each = way->path; each < way->path + way->path_count; each++)
        json_numbers(out, NULL, (double[]){each->lat, each->lon}, 2, JSON_EXACT);
    json_close(out, ']');
}

/* The count, then each coordinate's steps from the last point's, with the sign in the
 * lowest bit. */
void waypoints_pack(const planet_stroke *way, text *out) {
    pack_whole(out, way->path_count);
    int64_t last[2] = {0};
    for (size_t i = 0; i < 2 * way->path_count; i++) {
        const planet_waypoint *point = &way->path[i / 2];
        int64_t steps = llround((i % 2 ? point->lon : point->lat) * STEPS_A_DEGREE),
                change = steps - last[i % 2];
        pack_whole(out, (uint64_t)llabs(change) << 1 | (change < 0));
        last[i % 2] = steps;
    }
}

bool waypoints_unpack(unpacker *from, planet_stroke *out, problem *why) {
    uint64_t count = unpack_whole(from);
    if (count > (uint64_t)(from->end - from->at))
        return false;
    planet_waypoint *points = allocate(out, count, why);
    double steps[2] = {0};
    for (size_t i = 0; points && i < 2 * count; i++) {
        uint64_t packed = unpack_whole(from);
        steps[i % 2] += (packed & 1 ? -1 : 1) * (double)(packed >> 1);
        double degrees = steps[i % 2] / STEPS_A_DEGREE;
        if (!value_is_allowed(&coordinates[i % 2], degrees))
            return false;
        *(i % 2 ? &points[i / 2].lon : &points[i / 2].lat) = degrees;
    }
    return points && !from->failed;
}
