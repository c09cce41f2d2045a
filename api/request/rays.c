#include "api/request/rays.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "api/base/words.h"

/* A ray takes as long as this many points, or longer. */
enum { POINTS_PER_RAY = 25 };

enum { ORIGIN, DIRECTION, LENGTH, MEMBER_COUNT };

static const char *const member_names[] = {"origin", "direction", "length", NULL};

typedef struct ray_label {
    char text[48];
} ray_label;

static ray_label label_of(size_t index, int member) {
    ray_label label;
    snprintf(label.text, sizeof label.text, "rays[%zu]%s%s", index, member < 0 ? "" : ".",
             member < 0 ? "" : member_names[member]);
    return label;
}

/* The label is only worth spelling once something is wrong. */
static bool read_number(const value_spec *spec, const cJSON *json, size_t index, int member,
                        double *out, problem *why) {
    return value_parse(spec, "", raw_from_json(json), out, why) ||
           value_parse(spec, label_of(index, member).text, raw_from_json(json), out, why);
}

/* As a list, or as engines write their vectors: {"x": 1, "y": 2, "z": 3}. */
static bool read_vector(const cJSON *json, size_t index, int member, planet_vec3 *out,
                        problem *why) {
    static const value_spec coordinate = {.kind = VALUE_REAL, .min = -1e15, .max = 1e15};
    static const char *const axes[] = {"x", "y", "z"};
    double *numbers[] = {&out->x, &out->y, &out->z};
    for (int axis = 0; axis < 3; axis++) {
        const cJSON *part = cJSON_IsArray(json) ? cJSON_GetArrayItem(json, axis)
                                                : cJSON_GetObjectItem(json, axes[axis]);
        if (!part || cJSON_GetArraySize(json) != 3) {
            const ray_label label = label_of(index, member);
            return refuse(why, STATUS_BAD_REQUEST, label.text, "%s %s [x, y, z].", label.text,
                          json ? "must be" : "is missing. Give it as");
        }
        if (!read_number(&coordinate, part, index, member, numbers[axis], why))
            return false;
    }
    return true;
}

static bool find_members(const cJSON *ray, size_t index, const cJSON *members[MEMBER_COUNT],
                         problem *why) {
    const cJSON *wrong = NULL;
    int member = -1;
    for (const cJSON *each = cJSON_IsObject(ray) ? ray->child : NULL; each && !wrong;
         each = each->next) {
        member = word_find(each->string, strlen(each->string), member_names);
        if (member < 0 || members[member])
            wrong = each;
        else
            members[member] = each;
    }
    if (cJSON_IsObject(ray) && !wrong)
        return true;
    const ray_label label = label_of(index, -1);
    if (!wrong)
        return refuse(why, STATUS_BAD_REQUEST, label.text,
                      "%s must be an object with origin, direction and perhaps length.",
                      label.text);
    if (member >= 0)
        return refuse(why, STATUS_BAD_REQUEST, label.text, "%s has %s twice. Give it once.",
                      label.text, member_names[member]);
    return refuse(why, STATUS_BAD_REQUEST, label.text,
                  "%s: \"%s\" is not a member.%s A ray has origin, direction and length.",
                  label.text, excerpt_of(wrong->string).text,
                  word_hint(wrong->string, member_names).text);
}

static bool read_ray(const cJSON *json, size_t index, planet_ray *out, problem *why) {
    static const value_spec length = {.kind = VALUE_REAL, .min = 0, .max = 1e300};
    const cJSON *members[MEMBER_COUNT] = {0};
    if (!find_members(json, index, members, why) ||
        !read_vector(members[ORIGIN], index, ORIGIN, &out->origin, why) ||
        !read_vector(members[DIRECTION], index, DIRECTION, &out->direction, why))
        return false;
    if (!planet_normalize(&out->direction)) {
        const ray_label label = label_of(index, DIRECTION);
        return refuse(why, STATUS_BAD_REQUEST, label.text, "%s is [0, 0, 0], which points nowhere.",
                      label.text);
    }
    out->length = INFINITY;
    return !members[LENGTH] || raw_is_blank(raw_from_json(members[LENGTH])) ||
           read_number(&length, members[LENGTH], index, LENGTH, &out->length, why);
}

bool rays_read_list(const cJSON *list, const request_limits *limits, value_list *out,
                    problem *why) {
    if (!cJSON_IsArray(list))
        return refuse(why, STATUS_BAD_REQUEST, "rays",
                      "rays must be a list of {origin, direction, length}.");
    size_t count = (size_t)cJSON_GetArraySize(list), index = 0,
           most = ((size_t)limits->max_points + POINTS_PER_RAY - 1) / POINTS_PER_RAY;
    if (count > most)
        return refuse(
            why, STATUS_OVER_LIMIT, "rays",
            "There are %zu rays, and the limit is %zu (a %dth of --max-points). Send them "
            "in parts.",
            count, most, POINTS_PER_RAY);
    planet_ray *rays = calloc(count + 1, sizeof *rays);
    if (!rays)
        return refuse_no_memory(why);
    *out = (value_list){rays, count * sizeof *rays};
    for (const cJSON *item = list->child; item; item = item->next, index++)
        if (!read_ray(item, index, &rays[index], why))
            return false;
    return true;
}
