#include "tests/unit/support/planets.h"

TEST(portable_functions_agree_with_libm) {
    uint64_t state = 7;
    for (int i = 0; i < 20000; i++) {
        double angle = random_between(&state, -720, 720), x = random_between(&state, -30, 30), sine,
               cosine;
        sin_cos_degrees(angle, &sine, &cosine);
        REQUIRE(fabs(sine - sin(angle * DEGREE)) + fabs(cosine - cos(angle * DEGREE)) < 1e-14,
                "sine of %g", angle);
        REQUIRE(fabs(atan2_degrees(angle, x) - atan2(angle, x) / DEGREE) < 1e-12, "atan2 of %g, %g",
                angle, x);
        REQUIRE(fabs(portable_exp(x) / exp(x) - 1) < 1e-13, "exp of %g", x);
        REQUIRE(fabs(portable_log(exp(x)) - x) < 1e-13, "log at %g", x);
    }
}

TEST(axes_follow_the_convention) {
    ck_assert(planet_direction(90, 17).y == 1);
    ck_assert(planet_direction(0, 0).x == 1);
    ck_assert(planet_direction(0, 90).z == -1);
    double lat, lon;
    planet_lat_lon(planet_direction(-33, 151), &lat, &lon);
    ck_assert_double_eq_tol(lat, -33, 1e-12);
    ck_assert_double_eq_tol(lon, 151, 1e-12);
}
