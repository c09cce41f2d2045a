#include "api/answer/answer.h"

#include "api/recipe/id.h"
#include "api/recipe/images.h"

enum { WORLD_SAMPLES = 20000 };

/* Each reads the ground under its middle at full detail, whatever the request. */
static double flattened_sites(const planet_recipe *recipe) {
    double count = 0;
    for (size_t i = 0; i < recipe->stroke_count; i++)
        count += recipe->strokes[i].brush == PLANET_BRUSH_FLATTEN;
    return count;
}

answer_needs answer_estimate(const request *asked, const bool *built) {
    const request_cost cost = asked->route->cost(asked);
    size_t fields = request_field_count(asked);
    answer_needs needs = {fields ? 0 : cost.samples, (size_t)cost.bytes + 3 * asked->image_pixels};
    for (size_t i = 0; i < fields; i++) {
        const planet_recipe *recipe = request_recipe(asked, i);
        bool builds = !built || !built[i];
        needs.samples +=
            (cost.samples + (builds ? WORLD_SAMPLES : 0)) * planet_recipe_effort(recipe);
        const planet_lone_cost lone = planet_recipe_lone_cost(recipe);
        needs.samples += (cost.lone_points + flattened_sites(recipe)) * lone.effort;
        needs.bytes += lone.scratch_bytes + (builds ? planet_world_peak_bytes(recipe) +
                                                          recipe_decoding_bytes(recipe, STAGE_WORLD)
                                                    : 0);
    }
    return needs;
}

void answer_world_key(const planet_recipe *recipe, text *out) {
    recipe_pack(recipe, STAGE_WORLD, IMAGE_DIGEST, out);
}

planet_status answer_build_world(const planet_recipe *recipe, planet_isa isa,
                                 const planet_runner *runner, planet_world **out) {
    decoded_recipe whole;
    planet_status status = recipe_decode(recipe, STAGE_WORLD, &whole);
    if (status == PLANET_OK)
        status = planet_world_create(&whole.recipe, isa, runner, out);
    decoded_recipe_release(&whole);
    return status;
}

planet_status answer_render(const request *asked, const planet_world *const *worlds,
                            planet_scratch *scratch, const planet_runner *runner, body *out,
                            height_span *heights) {
    planet_field *fields[FIELDS_MAX] = {0};
    planet_status status = PLANET_OK;
    for (size_t i = 0; i < request_field_count(asked) && status == PLANET_OK; i++) {
        decoded_recipe whole;
        status = recipe_decode(request_recipe(asked, i), STAGE_FIELD, &whole);
        if (status == PLANET_OK)
            status = planet_field_create_with(worlds[i], &whole.recipe, scratch, &fields[i]);
        decoded_recipe_release(&whole);
    }
    if (status == PLANET_OK && fields[0])
        status = planet_field_set_month(fields[0], asked->options.month);
    const render_context context = {asked, fields[0], (const planet_field *const *)fields + 1,
                                    runner, heights};
    if (status == PLANET_OK)
        status = asked->route->render(&context, out);
    for (size_t i = 0; i < FIELDS_MAX; i++)
        planet_field_free(fields[i]);
    return status == PLANET_OK ? body_status(out) : status;
}

planet_status answer_encode(encoding coding, const planet_runner *runner, body *content) {
    planet_status status = encoding_apply(coding, content, runner);
    /* One block goes out in one write with the headers. */
    if (status == PLANET_OK && content->size <= 256 << 10)
        body_flatten(content);
    return status == PLANET_OK ? body_status(content) : status;
}

planet_status answer_request(const request *asked, encoding coding, planet_isa isa,
                             const planet_runner *runner, body *out) {
    planet_world *worlds[FIELDS_MAX] = {0};
    planet_status status = PLANET_OK;
    for (size_t i = 0; i < request_field_count(asked) && status == PLANET_OK; i++)
        status = answer_build_world(request_recipe(asked, i), isa, runner, &worlds[i]);
    if (status == PLANET_OK)
        status = answer_render(asked, (const planet_world *const *)worlds, NULL, runner, out,
                               &(height_span){0});
    for (size_t i = 0; i < FIELDS_MAX; i++)
        planet_world_free(worlds[i]);
    return status == PLANET_OK ? answer_encode(coding, runner, out) : status;
}
