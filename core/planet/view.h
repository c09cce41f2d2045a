/* The land in perspective. Part of planet.h. */
#ifndef CORE_PLANET_VIEW_H
#define CORE_PLANET_VIEW_H

enum {
    PLANET_VIEW_SIDE_MAX = 4096,
    PLANET_VIEW_FOV_MIN = 1,
    PLANET_VIEW_FOV_MAX = 140,
    PLANET_VIEW_RADII_MAX = 100 /* a greater altitude is taken as this many radii */
};

/* Any member after `fov` may be NaN, and is then chosen to give a good picture. */
typedef struct planet_view_spec {
    int width, height;
    bool trees; /* and bushes, stones and grass */
    bool clouds;
    double time;     /* seconds, for clouds */
    double fov;      /* across the longer side */
    double lat, lon; /* both NaN, or neither */
    double altitude; /* over the ground or its water */
    double heading;  /* clockwise from north, like the sun's azimuth */
    double pitch;    /* up from level */
    double sun_azimuth, sun_elevation;
} planet_view_spec;

/* The most samples of the field, and about the most memory, that a view of this size takes. */
size_t planet_view_samples(int width, int height);
size_t planet_view_peak_bytes(int width, int height);

/* Writes width x height sRGB pixels of three bytes. */
planet_status planet_view_render(const planet_field *field, const planet_view_spec *spec,
                                 const planet_runner *runner, uint8_t *rgb);

#endif
