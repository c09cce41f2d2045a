/* The land in perspective. */
#include "core/outputs/view/scatter.h"
#include "tests/unit/support/lands.h"

enum { WIDTH = 96, HEIGHT = 64, PIXELS = WIDTH * HEIGHT };

typedef struct picture {
    uint8_t at[HEIGHT][WIDTH][3];
} picture;

static const planet_view_spec chosen = {WIDTH, HEIGHT, true, true, 0,   60, NAN,
                                        NAN,   NAN,    NAN,  NAN,  NAN, NAN};

/* Facing north, with the sun high behind. At this `fov` the focal length is half of the width. */
static planet_view_spec from_above(vec3 place, double altitude, double pitch) {
    planet_view_spec spec = {WIDTH,
                             HEIGHT,
                             .fov = 90,
                             .altitude = altitude,
                             .pitch = pitch,
                             .sun_azimuth = 180,
                             .sun_elevation = 60};
    planet_lat_lon(place, &spec.lat, &spec.lon);
    return spec;
}

static const picture *render(const planet_field *field, planet_view_spec spec) {
    picture *made = scratch(1, sizeof *made);
    REQUIRE_OK(planet_view_render(field, &spec, NULL, (uint8_t *)made));
    return made;
}

static bool is_blue(const uint8_t *pixel) {
    return pixel[2] > pixel[0] + 25;
}

static int lightness(const uint8_t *pixel) {
    return (pixel[0] + pixel[1] + pixel[2]) / 3;
}

static const planet_field *ball_with(const planet_stroke *hill) {
    planet_recipe recipe = true_recipe(PLANET_PRESET_BLANK, 1);
    recipe.strokes = hill;
    recipe.stroke_count = hill != NULL;
    return field_of(&recipe);
}

/* 4 km wide and 1 km high, and 5.6 km east of latitude and longitude 0. */
static const planet_stroke eastern_hill = {PLANET_BRUSH_HILL, 0, 0.05, 0.036, 0.125, 0.3, 0,
                                           .image = NULL};

TEST_EACH(the_sky_is_above_the_horizon_and_the_ground_below, 3) {
    const double pitch = 15 * (index - 1), horizon = 0.5 * (HEIGHT + WIDTH * tan(pitch * DEGREE));
    const picture *seen = render(ball_with(NULL), from_above(planet_direction(40, 70), 2, pitch));
    for (int x = 0; x < WIDTH; x++)
        for (int y = 0; y < HEIGHT; y++)
            REQUIRE(fabs(y - horizon) < 5 || is_blue(seen->at[y][x]) == (y < horizon),
                    "%d, %d is on the wrong side", x, y);
}

TEST(an_airless_sky_is_black) {
    const planet_recipe recipe = true_recipe(PLANET_PRESET_MOON, 1);
    const picture *seen = render(field_of(&recipe), from_above(planet_direction(0, 0), 2000, 0));
    int sky = 0, ground = 0;
    for (int x = 0; x < WIDTH; x++) {
        sky += lightness(seen->at[0][x]);
        ground += lightness(seen->at[HEIGHT - 1][x]);
    }
    ck_assert_int_lt(sky, 5 * WIDTH);
    ck_assert_int_gt(ground, 60 * WIDTH);
}

TEST_SWEEP(the_heading_is_clockwise_from_north, 4, 1, 4) {
    static const double headings[] = {90, 70, -255, 270};
    planet_view_spec spec = from_above(planet_direction(0, 0), 2, 0);
    spec.heading = headings[index];
    const picture *hilly = render(ball_with(&eastern_hill), spec),
                  *flat = render(ball_with(NULL), spec);
    double columns = 0, count = 0;
    for (int x = 0; x < WIDTH; x++)
        for (int y = 0; y < HEIGHT / 2; y++)
            if (is_blue(flat->at[y][x]) && !is_blue(hilly->at[y][x])) {
                columns += x + 0.5;
                count++;
            }
    if (spec.heading == 270) {
        ck_assert_double_eq(count, 0);
        return;
    }
    ck_assert_double_gt(count, 20);
    ck_assert_double_eq_tol(columns / count, 0.5 * WIDTH * (1 + tan((90 - spec.heading) * DEGREE)),
                            2);
}

TEST_EACH(a_hills_shadow_falls_away_from_the_sun, 2) {
    planet_view_spec spec = from_above(planet_direction(0, eastern_hill.lon), 6000, -90);
    spec.sun_azimuth = index ? 90 : 270;
    spec.sun_elevation = 12;
    const picture *seen = render(ball_with(&eastern_hill), spec);
    /* On level ground, 2.5 km to each side. */
    int west = lightness(seen->at[HEIGHT / 2][WIDTH / 2 - 20]),
        east = lightness(seen->at[HEIGHT / 2][WIDTH / 2 + 20]);
    ck_assert_int_gt(index ? east - west : west - east, 15);
}

/* The ground under a pixel of a picture that looks straight down. */
static vec3 under_pixel(vec3 centre, double altitude, int x, int y) {
    double metres = altitude / (0.5 * WIDTH);
    return moved(centre, (x + 0.5 - 0.5 * WIDTH) * metres, (0.5 * HEIGHT - y - 0.5) * metres);
}

static vec3 warm_coast(const planet_field *field, uint64_t *random) {
    vec3 dry, sea;
    do {
        dry = random_land(field, random);
        sea = moved(dry, 1e5, 0);
    } while (fabs(dry.y) > 0.5 || spot_at(field, sea, 100).water != WATER_SEA);
    while (metres_apart(dry, sea) > 10) {
        vec3 middle = vec_unit(vec_add(dry, sea));
        *(spot_at(field, middle, 100).water == WATER_SEA ? &sea : &dry) = middle;
    }
    return dry;
}

TEST_SEEDS(water_is_drawn_where_the_field_has_it, 3) {
    const double altitude = 1000;
    const planet_field *field = true_earth(index);
    uint64_t random = 1;
    const vec3 coast = warm_coast(field, &random);
    planet_view_spec spec = from_above(coast, altitude, -90);
    spec.sun_elevation = 35;
    const picture *seen = render(field, spec);
    static spot spots[PIXELS];
    for (int i = 0; i < PIXELS; i++)
        spots[i].up = under_pixel(coast, altitude, i % WIDTH, i / WIDTH);
    read_spots(field, spots, PIXELS, 20);
    int pixels[2] = {0}, blueness[2] = {0};
    for (int i = 0; i < PIXELS; i++) {
        const uint8_t *pixel = seen->at[i / WIDTH][i % WIDTH];
        pixels[spots[i].water != WATER_NONE]++;
        blueness[spots[i].water != WATER_NONE] += pixel[2] - pixel[0];
    }
    ck_assert_int_gt(min_i(pixels[0], pixels[1]), PIXELS / 10);
    ck_assert_int_gt(blueness[1] / pixels[1], blueness[0] / pixels[0] + 20);
}

static float forest_at(const planet_field *field, vec3 place) {
    planet_sample sample;
    planet_ground ground;
    REQUIRE_OK(planet_sample_ground(field, &place, 1, 4, NULL, &sample, &ground));
    return ground.cover[PLANET_COVER_FOREST];
}

static vec3 forests_edge(const planet_field *field, uint64_t *random) {
    for (;;) {
        vec3 place = random_land(field, random);
        if (forest_at(field, place) < 0.9F)
            continue;
        int wooded = 0, open = 0;
        for (int i = 0; i < 12; i++) {
            int row = i / 4;
            float forest = forest_at(field, moved(place, i % 4 * 150 - 225, row * 120 - 120));
            wooded += forest > 0.9F;
            open += forest < 0.01F;
        }
        if (wooded >= 4 && open >= 4)
            return place;
    }
}

TEST_SEEDS(trees_stand_where_the_cover_is_forest, 3) {
    static const float unlit[256];
    const planet_field *field = true_earth(index);
    uint64_t random = 1;
    planet_view_spec spec = from_above(forests_edge(field, &random), 250, -90);
    spec.width = 300;
    spec.height = 200;
    const camera eye = camera_from(field, &spec);
    land ground = {0};
    scatter *plants = scratch(1, sizeof *plants);
    REQUIRE_OK(land_build(&ground, field, &eye, NULL));
    REQUIRE_OK(scatter_build(plants, &ground, unlit, NULL));
    int trees = 0, strays = 0;
    for (const stand *each = plants->stands; each < plants->stands + plants->count; each++)
        for (size_t i = 0; i < each->count; i++) {
            model_kind kind = plants->models[each->figures[i].model].kind;
            if (kind != MODEL_CONIFER && kind != MODEL_BROADLEAF)
                continue;
            vec3 foot = to_vec(figure_foot(&each->figures[i]));
            foot.z += eye.radius + eye.height;
            trees++;
            strays += forest_at(field, vec_unit(turn_to_planet(&eye, foot))) < 0.01F;
        }
    /* The view blurs an edge over one of its cells. */
    REQUIRE(trees > 500 && strays < trees / 20, "%d of %d trees are in the open", strays, trees);
    scatter_release(plants);
    land_release(&ground);
}

TEST_SWEEP(every_preset_has_a_picture_at_any_radius, (2 * PLANET_PRESET_COUNT), 1, 7) {
    static const double radii[] = {0.001, 3000, TRUE_RADIUS, 1e9};
    planet_recipe recipe = planet_edition_recipe(1 + index % 2, (planet_preset)(index / 2));
    planet_world *world;
    REQUIRE_OK(planet_world_create(&recipe, planet_isa_best(), NULL, &world));
    const size_t first = (size_t)(index / 2 + index % 2) % min_size(test_stride, COUNT_OF(radii));
    for (size_t i = first; i < COUNT_OF(radii); i += test_stride) {
        recipe.radius = radii[i];
        planet_field *field;
        REQUIRE_OK(planet_field_create(world, &recipe, &field));
        const picture *seen = render(field, chosen);
        int top = 0, bottom = 0, apart = 0;
        for (int x = 0; x < WIDTH; x++) {
            top += lightness(seen->at[0][x]);
            bottom += lightness(seen->at[HEIGHT - 1][x]);
            for (int channel = 0; channel < 3; channel++)
                apart += abs(seen->at[0][x][channel] - seen->at[HEIGHT - 1][x][channel]);
        }
        REQUIRE(bottom > 15 * WIDTH && top < 250 * WIDTH && apart > 20 * WIDTH,
                "%s at a radius of %g: the top is %d and the bottom %d, %d apart",
                planet_preset_names[recipe.preset], recipe.radius, top / WIDTH, bottom / WIDTH,
                apart / WIDTH);
        planet_field_free(field);
    }
    planet_world_free(world);
}

static void backwards(void *context, size_t count, void (*body)(void *, size_t), void *data) {
    (void)context;
    while (count-- > 0)
        body(data, count);
}

TEST_SWEEP(the_order_of_the_tasks_changes_no_pixel, 2, 1, 0) {
    const planet_field *field = true_earth(3);
    planet_view_spec spec = chosen;
    spec.altitude = index ? 2 : NAN;
    picture other;
    REQUIRE_OK(planet_view_render(field, &spec, &(planet_runner){.parallel_for = backwards},
                                  (uint8_t *)&other));
    ck_assert_mem_eq(render(field, spec), &other, sizeof other);
}

static bool counts_down(void *left) {
    return --*(int *)left < 0;
}

TEST(a_view_can_be_cancelled_at_any_stage) {
    const planet_field *field = seeded_field(PLANET_PRESET_CLASSIC, 1);
    picture unused;
    int allowed = 0;
    for (planet_status status = PLANET_CANCELLED; status != PLANET_OK; allowed += 1 + allowed / 2) {
        int left = allowed;
        status = planet_view_render(field, &chosen, &(planet_runner){NULL, counts_down, &left},
                                    (uint8_t *)&unused);
        ck_assert_int_eq(status, left < 0 ? PLANET_CANCELLED : PLANET_OK);
    }
    ck_assert_int_gt(allowed, 10);
}

TEST(a_bad_spec_is_invalid) {
    planet_view_spec bad[] = {chosen, chosen, chosen, chosen, chosen, chosen, chosen, chosen};
    bad[0].width = 0;
    bad[1].height = PLANET_VIEW_SIDE_MAX + 1;
    bad[2].fov = NAN;
    bad[3].lat = 10;
    bad[4].altitude = -1;
    bad[5].pitch = 91;
    bad[6].heading = INFINITY;
    bad[7].time = NAN;
    picture unused;
    for (size_t i = 0; i < COUNT_OF(bad); i++)
        ck_assert_int_eq(planet_view_render(ball_with(NULL), &bad[i], NULL, (uint8_t *)&unused),
                         PLANET_INVALID);
}
