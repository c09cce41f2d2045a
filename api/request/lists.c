#include "api/request/lists.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "api/request/fields.h"
#include "api/request/json_input.h"
#include "api/request/rays.h"

/* Gives their number: 2 for a place, 3 for a direction, or else 0. An object's other members are
 * passed over, so that sites, samples and hits can be sent back. */
static int find_coordinates(const cJSON *item, const cJSON *parts[3]) {
    static const char *const names[][3] = {{"lat", "lon"}, {"x", "y", "z"}};
    int listed = cJSON_IsArray(item) ? cJSON_GetArraySize(item) : 0;
    for (int size = 2; size <= 3; size++) {
        int found = 0;
        for (int i = 0; i < size; i++) {
            parts[i] = listed == size         ? cJSON_GetArrayItem(item, i)
                       : cJSON_IsObject(item) ? cJSON_GetObjectItem(item, names[size - 2][i])
                                              : NULL;
            found += parts[i] != NULL;
        }
        if (found == size)
            return size;
    }
    return 0;
}

static bool read_point(const cJSON *item, size_t index, sample_point *out, problem *why) {
    static const value_spec coordinate = {.kind = VALUE_REAL, .min = -1e300, .max = 1e300};
    char label[48];
    const cJSON *parts[3];
    int filled = find_coordinates(item, parts);
    double numbers[3] = {0};
    for (int i = 0; i < filled; i++) {
        const value_spec *spec =
            filled == 3 ? &coordinate : &params[i ? PARAM_LON : PARAM_LAT].spec;
        /* The label is only worth spelling once something is wrong. */
        if (value_parse(spec, "", raw_from_json(parts[i]), &numbers[i], why))
            continue;
        if (cJSON_IsObject(item))
            snprintf(label, sizeof label, "points[%zu].%.3s", index, parts[i]->string);
        else
            snprintf(label, sizeof label, "points[%zu][%d]", index, i);
        return value_parse(spec, label, raw_from_json(parts[i]), &numbers[i], why);
    }
    if (filled == 2) {
        *out = (sample_point){numbers[0], numbers[1], planet_direction(numbers[0], numbers[1])};
        return true;
    }
    out->direction = (planet_vec3){numbers[0], numbers[1], numbers[2]};
    if (planet_normalize(&out->direction)) {
        planet_lat_lon(out->direction, &out->lat, &out->lon);
        return true;
    }
    snprintf(label, sizeof label, "points[%zu]", index);
    return refuse(why, STATUS_BAD_REQUEST, label,
                  filled ? "%s is [0, 0, 0], which has no direction."
                         : "%s must be [lat, lon] or [x, y, z].",
                  label);
}

static bool read_point_list(const cJSON *list, const request_limits *limits, value_list *out,
                            problem *why) {
    if (!cJSON_IsArray(list))
        return refuse(why, STATUS_BAD_REQUEST, "points",
                      "points must be a list of [lat, lon] or [x, y, z].");
    size_t count = (size_t)cJSON_GetArraySize(list), index = 0;
    if (count > (size_t)limits->max_points)
        return refuse(
            why, STATUS_OVER_LIMIT, "points",
            "There are %zu points, and the limit is %d (--max-points). Send them in parts.", count,
            limits->max_points);
    sample_point *points = calloc(count + 1, sizeof *points);
    if (!points)
        return refuse_no_memory(why);
    *out = (value_list){points, count * sizeof *points};
    for (const cJSON *item = list->child; item; item = item->next, index++)
        if (!read_point(item, index, &points[index], why))
            return false;
    return true;
}

/* In a query, a list is JSON text. */
static bool read_json(raw_value raw, const char *name,
                      bool (*read_list)(const cJSON *, const request_limits *, value_list *,
                                        problem *),
                      const request_limits *limits, value_list *out, problem *why) {
    cJSON *parsed = NULL;
    bool read = (!raw.text || json_input_parse(raw.text, strlen(raw.text), name, &parsed, why)) &&
                read_list(parsed ? parsed : raw.json, limits, out, why);
    cJSON_Delete(parsed);
    return read;
}

static bool read_points(raw_value raw, const request_limits *limits, value_list *out,
                        problem *why) {
    return read_json(raw, "points", read_point_list, limits, out, why);
}

static bool read_rays(raw_value raw, const request_limits *limits, value_list *out, problem *why) {
    return read_json(raw, "rays", rays_read_list, limits, out, why);
}

/* "1,2,3", perhaps in brackets, or a JSON list. */
static bool split_camera(raw_value raw, char texts[3][64], raw_value parts[3]) {
    const char *at = raw.text ? raw.text + strspn(raw.text, " ([") : "";
    for (int axis = 0; axis < 3; axis++) {
        size_t size = strcspn(at, ",;)]");
        if (raw.text ? size >= sizeof texts[0]
                     : !cJSON_IsArray(raw.json) || cJSON_GetArraySize(raw.json) != 3)
            return false;
        snprintf(texts[axis], sizeof texts[0], "%.*s", (int)size, at);
        parts[axis] = raw.text ? (raw_value){.text = texts[axis]}
                               : raw_from_json(cJSON_GetArrayItem(raw.json, axis));
        at += size + (axis < 2 && at[size]);
    }
    return !raw_is_blank(parts[2]) && !at[strspn(at, " )]\r\n")];
}

static bool read_camera(raw_value raw, const request_limits *limits, value_list *out,
                        problem *why) {
    (void)limits;
    static const value_spec coordinate = {.kind = VALUE_REAL, .min = -1e30, .max = 1e30};
    char texts[3][64];
    raw_value parts[3];
    if (!split_camera(raw, texts, parts))
        return refuse(why, STATUS_BAD_REQUEST, "camera",
                      "camera must be three numbers, x,y,z, with decimal points and not commas.");
    planet_vec3 *camera = malloc(sizeof *camera);
    if (!camera)
        return refuse_no_memory(why);
    *out = (value_list){camera, sizeof *camera};
    return value_parse(&coordinate, "camera", parts[0], &camera->x, why) &&
           value_parse(&coordinate, "camera", parts[1], &camera->y, why) &&
           value_parse(&coordinate, "camera", parts[2], &camera->z, why);
}

static bool read_since(raw_value raw, const request_limits *limits, value_list *out, problem *why) {
    (void)limits;
    if (!raw.text)
        return refuse(why, STATUS_BAD_REQUEST, "since", "since must be an id, as text.");
    const char *id = raw.text + strspn(raw.text, " \t\r\n");
    size_t size = strlen(id);
    while (size > 0 && strchr(" \t\r\n", id[size - 1]))
        size--;
    *out = (value_list){calloc(size + 1, 1), size};
    if (!out->items)
        return refuse_no_memory(why);
    memcpy(out->items, id, size);
    return true;
}

const list_reader list_readers[PARAM_COUNT] = {
    [PARAM_POINTS] = read_points, [PARAM_FIELDS] = fields_read, [PARAM_RAYS] = read_rays,
    [PARAM_CAMERA] = read_camera, [PARAM_SINCE] = read_since,
};
