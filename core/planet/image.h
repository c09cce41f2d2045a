/* Maps and previews. Part of planet.h. */
#ifndef CORE_PLANET_IMAGE_H
#define CORE_PLANET_IMAGE_H

typedef enum planet_map_layer {
    PLANET_MAP_HEIGHT,      /* uint16_t: 0..65535 spans height_min..height_max */
    PLANET_MAP_COLOR,       /* sRGB */
    PLANET_MAP_NORMAL,      /* RGB: east, north, up */
    PLANET_MAP_BIOME,       /* uint8_t planet_biome */
    PLANET_MAP_TEMPERATURE, /* uint16_t: 0..65535 spans plus and minus PLANET_MAP_CELSIUS */
    PLANET_MAP_MOISTURE,    /* uint8_t */
    PLANET_MAP_WATER,       /* uint8_t: the share of the pixel that is wet */
    PLANET_MAP_BLEND,       /* as PLANET_STREAM_BLEND */
    PLANET_MAP_CLOUDS,      /* uint8_t opacity */
    PLANET_MAP_ROUGHNESS,   /* uint8_t */
    PLANET_MAP_EMISSION,    /* sRGB */
    PLANET_MAP_RELIEF,      /* sRGB: the colour, shaded by the slope */
    PLANET_MAP_SURFACE,     /* as the height, but of the water where there is any */
    /* Plus a planet_cover: uint8_t shares that sum to 255. Without cover, they are the blend's. */
    PLANET_MAP_COVER,
    PLANET_MAP_COVER_LAST = PLANET_MAP_COVER + PLANET_COVER_COUNT - 1,
    /* These need a field with seasons. */
    PLANET_MAP_KOPPEN,  /* uint8_t planet_koppen */
    PLANET_MAP_RAIN,    /* uint16_t: millimetres */
    PLANET_MAP_WIND,    /* RGB: east and north about 127.5, and speed, up to PLANET_MAP_GALE */
    PLANET_MAP_CURRENT, /* likewise, up to PLANET_MAP_STREAM */
    PLANET_MAP_BASIN,   /* RGB: planet_basin_color; black at sea, and dark grey in no basin */
    PLANET_MAP_COUNT
} planet_map_layer;

enum { PLANET_MAP_CELSIUS = 250 };

/* Metres a second. */
#define PLANET_MAP_GALE 16.0F
#define PLANET_MAP_STREAM 0.5F

typedef enum planet_projection {
    PLANET_PROJECTION_EQUIRECT,
    PLANET_PROJECTION_CUBE,
    PLANET_PROJECTION_LOCAL,   /* a window, with its outer samples on its edges */
    PLANET_PROJECTION_MERCATOR /* a web map's tile */
} planet_projection;

/* A north-up square, azimuthal equidistant about its centre. */
typedef struct planet_window {
    double lat, lon;
    double size; /* metres along a side */
} planet_window;

/* Radii from the centre to a map's furthest edge: a little past the far side of the planet. */
#define PLANET_WINDOW_REACH 3.15

enum { PLANET_ZOOM_MAX = 24 };

/* The world is 2^zoom of these across, counted from the north-west. */
typedef struct planet_web_tile {
    int zoom, x, y;
} planet_web_tile;

typedef struct planet_map_spec {
    planet_projection projection;
    int width;
    planet_face face; /* cube only, like the next two */
    planet_mapping mapping;
    bool edges; /* the outer samples lie on the face's edges, not half a pixel inside */
    double spacing;
    planet_water water; /* for colour, normals and roughness */
    double time;        /* seconds, for clouds */
    planet_blend_spec blend;
    /* If not NULL, the map is square and covers this piece's UVs, with normals along
     * its tangents. */
    const planet_piece *piece;
    planet_window window; /* local only, like the next two */
    int east, north;      /* moves the map by whole windows, on the same plane */
    planet_web_tile tile;
    bool spacing_by_row; /* each row's own takes the place of `spacing` */
    bool floats;         /* the 16-bit layers come as floats, in their own units */
} planet_map_spec;

size_t planet_map_pixel_bytes(planet_map_layer layer);
/* The same, allowing for `floats`. */
size_t planet_map_spec_bytes(const planet_map_spec *spec, planet_map_layer layer);
int planet_map_height(const planet_map_spec *spec);
/* A web tile's is that of its middle. */
double planet_map_spacing(const planet_map_spec *spec, double radius);
/* Metres from the centre of a local map's plane to its furthest edge. */
double planet_window_reach(const planet_map_spec *spec);

/* Renders a band of rows on the calling thread into each layer whose pointer is not NULL. */
planet_status planet_map_render(const planet_field *field, const planet_map_spec *spec,
                                int first_row, int row_count, void *const out[PLANET_MAP_COUNT]);

/* Redraws the polar rows of a whole equirectangular 8-bit map to undo the swirl that the straight
 * UV edges of this unwrapped mesh would give it. */
planet_status planet_map_fit_poles(const planet_mesh *mesh, planet_map_layer layer, int width,
                                   uint8_t *pixels);

/* The same, but quicker, for each layer whose pointer is not NULL. */
planet_status planet_maps_fit_poles(const planet_mesh *mesh, int width, const planet_runner *runner,
                                    uint8_t *const pixels[PLANET_MAP_COUNT]);

/* Rows of sRGB pixels with straight alpha: a square of 4.4 radii seen from the north, or else a
 * strip of one row from the rings' inner edge to the outer. */
planet_status planet_rings_render(const planet_field *field, int width, bool strip, int first_row,
                                  int row_count, uint8_t *rgba);

typedef struct planet_preview_spec {
    int width;
    double lat, lon; /* under the camera */
    double zoom;     /* 1 fits the whole globe */
    double spacing;
    double time;
    bool clouds, atmosphere, rings;
} planet_preview_spec;

double planet_preview_spacing(int width, double zoom, double radius);

/* A lit globe: width^2 sRGB pixels with straight alpha. */
planet_status planet_preview_render(const planet_field *field, const planet_preview_spec *spec,
                                    const planet_runner *runner, uint8_t *rgba);

#endif
