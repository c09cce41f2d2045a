/* A render that is cancelled part of the way leaves placeholders, and none may be seen or kept. */
#include "api/answer/answer.h"
#include "tests/unit/support/requests.h"

static bool runs_out(void *checks_left) {
    return --*(long *)checks_left < 0;
}

static planet_status render(const request *asked, const answer_ground *ground,
                            planet_scratch *scratch, long *checks_left, body *out) {
    planet_status status =
        answer_render(asked, ground, scratch, NULL, &(planet_runner){NULL, runs_out, checks_left},
                      out, &(height_span){0});
    body_flatten(out);
    return status;
}

static bool are_equal(const body *a, const body *b) {
    return a->size == b->size && memcmp(a->blocks->data, b->blocks->data, a->size) == 0;
}

static const char *const targets[] = {"/v2/planet.glb?resolution=12&texture=32&max_vertices=300",
                                      "/v2/maps/basin.png?width=64",
                                      "/v2/terrain.glb?lat=10&lon=20&size=0.01&width=9&texture=16",
                                      "/v2/tiles/px/9/200/200.bin?resolution=8",
                                      "/v2/tiles/px/14/9000/9000/props.json",
                                      "/v2/sample?points=[[1,2],[30,40],[50,-100],[-20,130]]",
                                      "/v2/rivers.geojson?count=1",
                                      "/v2/preview.png?width=32"};

TEST(a_render_can_be_cancelled_at_any_check_and_leaves_the_scratch_sound) {
    answer_ground ground = {0};
    for (size_t i = 0; i < COUNT_OF(targets); i++) {
        request asked;
        problem why;
        REQUIRE(parse_request(targets[i], NULL, &asked, &why), "%s", why.detail);
        if (!ground.world)
            REQUIRE_OK(answer_build_world(&asked.recipe, planet_isa_best(), NULL, &ground.world));
        const long plenty = 1L << 40;
        long left = plenty;
        body right = {0}, again = {0};
        REQUIRE_OK(render(&asked, &ground, NULL, &left, &right));
        planet_scratch *scratch = planet_scratch_create();
        for (long allowed = 0; allowed < plenty - left; allowed += 1 + allowed / 2) {
            body partial = {0};
            /* With the layers' squares still in the scratch, it may finish in fewer checks. */
            long spare = allowed;
            planet_status status = render(&asked, &ground, scratch, &spare, &partial);
            REQUIRE(spare < 0 ? status == PLANET_CANCELLED
                              : status == PLANET_OK && are_equal(&partial, &right),
                    "%s after %ld checks", targets[i], allowed);
            body_free(&partial);
        }
        REQUIRE_OK(render(&asked, &ground, scratch, &(long){plenty}, &again));
        REQUIRE(are_equal(&again, &right), "%s", targets[i]);
        planet_scratch_free(scratch);
        body_free(&right);
        body_free(&again);
        request_release(&asked);
    }
    planet_world_free(ground.world);
}
