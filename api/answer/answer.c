#include "api/answer/answer.h"

#include <math.h>

#include "api/recipe/id.h"
#include "api/recipe/images.h"

answer_needs answer_estimate_edits(const planet_recipe *recipe) {
    /* A station is part of a row, and a flattened site is a lone point. Each stroke is read under
     * all those after it that it overlaps. */
    const double lone = planet_recipe_lone_cost(recipe).effort,
                 count = (double)recipe->stroke_count;
    double samples = count * (10 + count / 4), stations = 0;
    for (const planet_stroke *each = recipe->strokes; each < recipe->strokes + recipe->stroke_count;
         each++) {
        samples += each->brush == PLANET_BRUSH_FLATTEN ? lone : 0;
        stations += (double)planet_stroke_stations(recipe, each);
    }
    return (answer_needs){
        samples + stations * (10 + lone / 10),
        (size_t)(400 * count + 150 * stations) + 3 * recipe_decoding_bytes(recipe, STAGE_FIELD), 0};
}

answer_needs answer_estimate(const request *asked, const bool *built) {
    const request_cost cost = asked->route->cost(asked);
    size_t fields = request_field_count(asked);
    answer_needs needs = {fields ? 0 : cost.samples, (size_t)cost.bytes + 3 * asked->image_pixels,
                          0};
    double spacing = route_takes(asked->route, PARAM_SPACING) ? option_spacing(asked) : NAN;
    for (size_t i = 0; i < fields; i++) {
        const planet_recipe *recipe = request_recipe(asked, i);
        bool builds = !built || !built[i];
        needs.samples += cost.samples * (isnan(spacing) ? planet_recipe_effort(recipe)
                                                        : planet_recipe_effort_at(recipe, spacing));
        needs.world_samples += builds ? planet_world_effort(recipe) : 0;
        const planet_lone_cost lone = planet_recipe_lone_cost(recipe);
        needs.samples += cost.lone_points * lone.effort;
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
    planet_status status = recipe_decode(recipe, STAGE_WORLD, runner, &whole);
    if (status == PLANET_OK)
        status = planet_world_create(&whole.recipe, isa, runner, out);
    decoded_recipe_release(&whole);
    return status;
}

planet_status answer_build_edits(const planet_world *world, const planet_recipe *recipe,
                                 const planet_edits *earlier, size_t shared,
                                 planet_scratch *scratch, const planet_runner *runner,
                                 planet_edits **out) {
    decoded_recipe whole;
    planet_status status = recipe_decode(recipe, STAGE_FIELD, runner, &whole);
    if (status == PLANET_OK)
        status = planet_edits_create(world, &whole.recipe, earlier, shared, scratch, runner, out);
    decoded_recipe_release(&whole);
    return status;
}

typedef struct render_job {
    const render_context *context;
    body *out;
} render_job;

/* A task, so that what a route samples outside any of its own can be cancelled too. */
static planet_status render(void *data, size_t index) {
    (void)index;
    const render_job *job = data;
    return job->context->request->route->render(job->context, job->out);
}

planet_status answer_render(const request *asked, const answer_ground *grounds,
                            planet_scratch *scratch, const memo *shared,
                            const planet_runner *runner, body *out, height_span *heights) {
    planet_field *fields[FIELDS_MAX] = {0};
    planet_status status = PLANET_OK;
    for (size_t i = 0; i < request_field_count(asked) && status == PLANET_OK; i++)
        status = planet_field_create_edited(grounds[i].world, request_recipe(asked, i),
                                            grounds[i].edits, scratch, &fields[i]);
    if (status == PLANET_OK && fields[0])
        status = planet_field_set_month(fields[0], asked->options.month);
    const render_context context = {asked,  fields[0], (const planet_field *const *)fields + 1,
                                    runner, heights,   shared};
    if (status == PLANET_OK)
        status = planet_run(runner, 1, render, &(render_job){&context, out});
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
    answer_ground grounds[FIELDS_MAX] = {0};
    planet_status status = PLANET_OK;
    for (size_t i = 0; i < request_field_count(asked) && status == PLANET_OK; i++) {
        const planet_recipe *recipe = request_recipe(asked, i);
        status = answer_build_world(recipe, isa, runner, &grounds[i].world);
        if (status == PLANET_OK && recipe->stroke_count > 0)
            status = answer_build_edits(grounds[i].world, recipe, NULL, 0, NULL, runner,
                                        &grounds[i].edits);
    }
    if (status == PLANET_OK)
        status = answer_render(asked, grounds, NULL, NULL, runner, out, &(height_span){0});
    for (size_t i = 0; i < FIELDS_MAX; i++) {
        planet_edits_free(grounds[i].edits);
        planet_world_free(grounds[i].world);
    }
    return status == PLANET_OK ? answer_encode(coding, runner, out) : status;
}
