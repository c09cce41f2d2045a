#include "tests/unit/support/covers.h"

#include "core/foundations/sphere/cube.h"
#include "core/foundations/sphere/tour.h"

static plot plot_of(const planet_field *field, vec3 up, const field_values *values, size_t i) {
    plot found = {.up = up,
                  .height = values->ground.height[i] * (float)field->relief,
                  .slope = values->landform.known ? values->landform.slope[i] : 0,
                  .temperature = values->air.temperature[i],
                  .summer = values->air.summer[i],
                  .moisture = values->air.moisture[i],
                  .banks = values->water.banks[i],
                  .wet = values->water.wet[i],
                  .biome = values->biome[i],
                  .water = values->water.kind[i]};
    for (int kind = 0; kind < PLANET_COVER_COUNT; kind++)
        found.cover[kind] = values->cover[kind][i];
    memcpy(found.color, values->color[i], sizeof found.color);
    return found;
}

void read_plots(const planet_field *field, plots list, double spacing) {
    const field_query query = {(float)(spacing / TRUE_RADIUS), PLANET_WATER_FLAT, FIELD_COLOR};
    /* Neighbours in turn, which share the working out of their valleys. */
    vec3 *ups = calloc(list.count + 1, sizeof *ups);
    for (size_t i = 0; i < list.count; i++)
        ups[i] = list.each[i].up;
    tour_stop *tour = tour_plan(ups, list.count);
    for (size_t first = 0; first < list.count; first += BATCH) {
        direction_batch points;
        field_values values;
        batch_seal(&points, min_size(BATCH, list.count - first));
        for (size_t i = 0; i < points.count; i++)
            batch_set(&points, i, ups[tour[first + i].number]);
        field_evaluate(field, &query, &points, &values);
        for (size_t i = 0; i < points.count; i++)
            list.each[tour[first + i].number] = plot_of(field, batch_get(&points, i), &values, i);
    }
    free(tour);
    free(ups);
}

plots plots_everywhere(const planet_field *field) {
    enum { SIDE = 48, COUNT = PLANET_FACE_COUNT * SIDE * SIDE };
    const plots list = {scratch(COUNT, sizeof(plot)), COUNT};
    for (int i = 0; i < COUNT; i++) {
        int column = i % SIDE, row = i / SIDE % SIDE;
        list.each[i].up =
            cube_direction(SIDE, (planet_face)(i / (SIDE * SIDE)), column + 0.4, row + 0.4);
    }
    read_plots(field, list, 30000);
    return list;
}

plots plots_round(const planet_field *field, vec3 centre, int side, double apart, double spacing) {
    size_t count = (size_t)side * (size_t)side;
    const plots list = {scratch(count, sizeof(plot)), count};
    for (int row = 0; row < side; row++)
        for (int column = 0; column < side; column++)
            list.each[row * side + column].up =
                moved(centre, (column - side / 2.0) * apart, (row - side / 2.0) * apart);
    read_plots(field, list, spacing);
    return list;
}

vec3 best_plot(plots list, double (*score)(const plot *here)) {
    const plot *best = NULL;
    FOR_PLOTS (here, list)
        if (here->water == WATER_NONE && (!best || score(here) > score(best)))
            best = here;
    REQUIRE(best, "no land");
    return best->up;
}

const planet_field *field_with_deserts(planet_recipe recipe) {
    for (size_t end = strlen(recipe.seed);; end++) {
        const planet_field *field = field_of(&recipe);
        planet_census census;
        REQUIRE_OK(planet_field_census(field, NULL, &census));
        if (census.biomes[PLANET_BIOME_DESERT] > 0.04)
            return field;
        REQUIRE(end < 10, "no deserts");
        memcpy(recipe.seed + end, "0", 2);
    }
}

double plant_share(const plot *here) {
    return here->cover[PLANET_COVER_GRASS] + here->cover[PLANET_COVER_FOREST] +
           here->cover[PLANET_COVER_MARSH];
}
