/* Prints the height at one place, with the installed library. */
#include <planet.h>
#include <stdio.h>

int main(void) {
    planet_recipe recipe = planet_recipe_default(PLANET_PRESET_EARTH);
    snprintf(recipe.seed, sizeof recipe.seed, "42");
    planet_world *world = NULL;
    planet_field *field = NULL;
    planet_sample sample;
    const planet_vec3 place = planet_direction(10, 20);
    planet_status status = planet_world_create(&recipe, planet_isa_best(), NULL, &world);
    if (status == PLANET_OK)
        status = planet_field_create(world, &recipe, &field);
    if (status == PLANET_OK)
        status = planet_sample_points(field, &place, 1, 0, NULL, &sample);
    if (status == PLANET_OK)
        printf("%.10g\n", sample.height);
    else
        fprintf(stderr, "libplanet %s: %s\n", planet_version(), planet_status_text(status));
    planet_field_free(field);
    planet_world_free(world);
    return status != PLANET_OK;
}
