/* A local window as an engine's terrain. Part of planet.h.
 *
 * Each function takes a local map's spec, and works in that window's own space: metres from its
 * middle at sea level, with X east, Y up and Z south. */
#ifndef CORE_PLANET_TERRAIN_H
#define CORE_PLANET_TERRAIN_H

/* A vertex for each of the map's samples, row by row. `streams` may have COLOR, UV and TANGENT;
 * there are always positions, normals and indices. With PLANET_WATER_SHELL the ground is bare, and
 * *water gets the surface of the sea, lakes and rivers, with opacity in its colours: as SRGB
 * beside its own UVs if the ground has UVs, and otherwise as COLOR. */
planet_status planet_terrain_mesh(const planet_field *field, const planet_map_spec *spec,
                                  unsigned streams, const planet_runner *runner,
                                  planet_mesh *ground, planet_mesh *water);

/* Closes such a ground with walls and a floor, `depth` under its lowest point. The solid has only
 * positions and indices. */
planet_status planet_terrain_solid(const planet_mesh *ground, int width, double depth,
                                   planet_mesh *out);

/* Turns a local normal map so that it adds only what the ground's own normals lack. */
void planet_terrain_fit_normals(const planet_mesh *ground, int width, int texture, uint8_t *pixels);

typedef struct planet_terrain_prop {
    uint64_t id;
    float position[3], rotation, scale;
    planet_prop_type type;
    planet_prop_kind kind; /* PLANET_PROP_KIND_COUNT without cover */
} planet_terrain_prop;

/* A window holds up to about so many props along each side. */
enum { PLANET_TERRAIN_PROPS_ACROSS = 512 };

/* As planet_props_find, with the same places and ids, but chosen from the ground at the map's
 * spacing, so that they suit its heights and covers. Release *props with free(). */
planet_status planet_terrain_props(const planet_field *field, const planet_map_spec *spec,
                                   double apart, const planet_runner *runner,
                                   planet_terrain_prop **props, size_t *count);

#endif
