#include "api/request/fields.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "api/base/words.h"

#define COVER(kind) ((planet_column)(PLANET_COLUMN_COVER + PLANET_COVER_##kind))

const sample_field sample_fields[] = {{"height", PLANET_COLUMN_HEIGHT, .columns = 1},
                                      {"water", PLANET_COLUMN_WATER, .columns = 1},
                                      {"position", PLANET_COLUMN_POSITION, .columns = 3},
                                      {"normal", PLANET_COLUMN_NORMAL, .columns = 3},
                                      {"slope", PLANET_COLUMN_SLOPE, .columns = 1},
                                      {"temperature", PLANET_COLUMN_TEMPERATURE, .columns = 1},
                                      {"moisture", PLANET_COLUMN_MOISTURE, .columns = 1},
                                      {"biome", PLANET_COLUMN_BIOME, .columns = 1},
                                      {"color", PLANET_COLUMN_COLOR, .columns = 3},
                                      {"discharge", PLANET_COLUMN_DISCHARGE, 1, 2},
                                      {"rain", PLANET_COLUMN_RAIN, 1, 2},
                                      {"koppen", PLANET_COLUMN_KOPPEN, 1, 2},
                                      {"cover", PLANET_COLUMN_COVER, PLANET_COVER_COUNT, 2},
                                      {"rock", COVER(ROCK), 1, 2},
                                      {"scree", COVER(SCREE), 1, 2},
                                      {"sand", COVER(SAND), 1, 2},
                                      {"soil", COVER(SOIL), 1, 2},
                                      {"grass", COVER(GRASS), 1, 2},
                                      {"forest", COVER(FOREST), 1, 2},
                                      {"marsh", COVER(MARSH), 1, 2},
                                      {"snow", COVER(SNOW), 1, 2},
                                      {"road", COVER(ROAD), 1, 2},
                                      {0}};

static bool add_field(const char *typed, size_t size, value_list *out, problem *why) {
    const char *names[COUNT_OF(sample_fields)];
    for (size_t i = 0; i < COUNT_OF(sample_fields); i++)
        names[i] = sample_fields[i].name;
    int row = word_find(typed, size, names);
    if (row < 0) {
        char word[80], list[400];
        snprintf(word, sizeof word, "%.*s", (int)(size < sizeof word ? size : sizeof word - 1),
                 typed);
        word_list(names, list, sizeof list);
        return refuse(why, STATUS_BAD_REQUEST, "fields",
                      "fields: \"%s\" is not a field.%s Each must be %s.", excerpt_of(word).text,
                      word_hint(word, names).text, list);
    }
    if (memchr(out->items, row, out->size))
        return refuse(why, STATUS_BAD_REQUEST, "fields", "fields has %s twice. Give it once.",
                      names[row]);
    ((uint8_t *)out->items)[out->size++] = (uint8_t)row;
    return true;
}

/* With commas between; the brackets and quotes of a JSON list do no harm. */
static bool add_fields(const char *words, value_list *out, problem *why) {
    static const char between[] = ",; \t\r\n[]\"";
    for (size_t size; *(words += strspn(words, between)); words += size)
        if (!add_field(words, size = strcspn(words, between), out, why))
            return false;
    return true;
}

bool fields_read(raw_value raw, const request_limits *limits, value_list *out, problem *why) {
    (void)limits;
    *out = (value_list){calloc(COUNT_OF(sample_fields), 1), 0};
    if (!out->items)
        return refuse_no_memory(why);
    if (raw.text)
        return add_fields(raw.text, out, why);
    const cJSON *item = cJSON_IsArray(raw.json) ? raw.json->child : raw.json;
    for (; cJSON_IsString(item); item = item->next)
        if (!add_fields(item->valuestring, out, why))
            return false;
    return !item || refuse(why, STATUS_BAD_REQUEST, "fields",
                           "fields must be names, such as \"height,water\", or a list of them.");
}
