#include "api/params/params.h"

#include <math.h>

#include "api/params/spec.h"

_Static_assert(sizeof(planet_noise) == sizeof(int), "keywords are stored through int pointers");

#define RECIPE(member) offsetof(planet_recipe, member)
#define OPTION(member) offsetof(request_options, member)

#define BY_PRESET 0
#define NONE NAN

const char *const noise_names[] = {"simplex", "perlin", "value", "cellular", NULL};
const char *const fractal_names[] = {"fbm", "ridged", "billow", NULL};
const char *const lattice_names[] = {"voronoi", "hex", NULL};
const char *const face_names[] = {"px", "nx", "py", "ny", "pz", "nz", "all", NULL};

static const char *const layer_names[] = {
    "height", "color",  "normal",    "biome",    "temperature", "moisture", "water",
    "blend",  "clouds", "roughness", "emission", "relief",      "surface",  "rock",
    "scree",  "sand",   "soil",      "grass",    "forest",      "marsh",    "snow",
    "road",   "koppen", "rain",      "wind",     "current",     "basin",    NULL};
static const newer_word newer_layers[] = {
    {"scree", 2}, {"soil", 2}, {"forest", 2},  {"marsh", 2}, {"koppen", 2},
    {"rain", 2},  {"wind", 2}, {"current", 2}, {"basin", 2}, {"road", 2},
    {0}};

const planet_stream attribute_streams[ATTRIBUTE_COUNT] = {
    PLANET_STREAM_HEIGHT, PLANET_STREAM_BIOME, PLANET_STREAM_TEMPERATURE, PLANET_STREAM_MOISTURE,
    PLANET_STREAM_BLEND,  PLANET_STREAM_UV,    PLANET_STREAM_TANGENT};

// clang-format off
const param params[PARAM_COUNT] = {
    [PARAM_SEED] = {STAGE_WORLD, "Planet", {"seed", OTHER, 0,
        "Any text of up to 256 bytes. Letter case matters."}},
    [PARAM_PRESET] = {STAGE_WORLD, "Planet", {"preset",
        KEYWORD(RECIPE(preset), planet_preset_names), DEFAULT_PRESET,
        "The kind of planet. It supplies the defaults of the other recipe parameters.",
        .newer_words = NEWER_WORDS({"venus", 2})}},
    [PARAM_EDITION] = {STAGE_WORLD, "Planet", {"edition",
        WHOLE(RECIPE(edition), 1, PLANET_EDITION_LATEST), BY_PRESET,
        "The version of the presets' look and of the defaults. The path gives its own default: "
        "1 under /v1/, 2 under /v2/."}},
    [PARAM_RADIUS] = {STAGE_FIELD, "Planet", {"radius", REAL(RECIPE(radius), 1e-3, 1e10), BY_PRESET,
        "Sea level in metres. It only scales the planet."}},
    [PARAM_AMPLITUDE] = {STAGE_FIELD, "Planet", {"amplitude",
        REAL(RECIPE(amplitude), 0, 0.5), BY_PRESET,
        "Relief as a share of the radius. It only scales the heights. From edition 2 its default "
        "follows the radius."}},

    [PARAM_NOISE] = {STAGE_WORLD, "Noise", {"noise",
        KEYWORD(RECIPE(main_noise.noise), noise_names), BY_PRESET,
        "The basis of the main noise."}},
    [PARAM_FRACTAL] = {STAGE_WORLD, "Noise", {"fractal",
        KEYWORD(RECIPE(main_noise.fractal), fractal_names), BY_PRESET,
        "How octaves are shaped: rolling, with sharp crests, or with sharp valleys."}},
    [PARAM_OCTAVES] = {STAGE_WORLD, "Noise", {"octaves",
        WHOLE(RECIPE(main_noise.octaves), 1, PLANET_OCTAVES_MAX), BY_PRESET,
        "The most levels of detail. Those too fine for the spacing are left out."}},
    [PARAM_FREQUENCY] = {STAGE_WORLD, "Noise", {"frequency",
        REAL(RECIPE(main_noise.frequency), 0.01, 1000), BY_PRESET,
        "Features per radius in the first octave."}},
    [PARAM_LACUNARITY] = {STAGE_WORLD, "Noise", {"lacunarity",
        REAL(RECIPE(main_noise.lacunarity), 1, 8), BY_PRESET,
        "Each octave's frequency over the one before."}},
    [PARAM_PERSISTENCE] = {STAGE_WORLD, "Noise", {"persistence",
        REAL(RECIPE(main_noise.persistence), 0, 1), BY_PRESET,
        "Each octave's strength over the one before. Higher is rougher, but the "
        "finest octaves, past 300 features per radius, never grow steeper."}},
    [PARAM_WARP] = {STAGE_WORLD, "Noise", {"warp", REAL(RECIPE(main_noise.warp), 0, 4), BY_PRESET,
        "How far more noise pushes the main noise about, in first-octave features."}},

    [PARAM_OCEAN] = {STAGE_WORLD, "Sea", {"ocean", REAL(RECIPE(ocean), 0, 1), BY_PRESET,
        "The share of the surface under the sea. Give this or sea_level."}},
    [PARAM_SEA_LEVEL] = {STAGE_WORLD, "Sea", {"sea_level", REAL(RECIPE(sea_level), -1, 1), BY_PRESET,
        "The sea's level as a threshold on the raw height. Give this or ocean."}},
    [PARAM_RIVERS] = {STAGE_WORLD, "Sea", {"rivers", SWITCH(RECIPE(rivers)), BY_PRESET,
        "Drains the land through rivers and lakes. They need a sea."}},

    [PARAM_PLATES] = {STAGE_WORLD, "Tectonics", {"plates",
        WHOLE(RECIPE(plates), 3, PLANET_PLATES_MAX), BY_PRESET,
        "The number of plates in a plates layer. More make more ranges and island arcs."}},
    [PARAM_CONTINENTS] = {STAGE_WORLD, "Tectonics", {"continents",
        WHOLE(RECIPE(continents), 1, PLANET_CONTINENTS_MAX), BY_PRESET,
        "The number of continents in a plates layer. Rifts and land bridges may split or join a few."}},
    [PARAM_MOUNTAINS] = {STAGE_WORLD, "Tectonics", {"mountains",
        REAL(RECIPE(mountains), 0, 3), BY_PRESET,
        "The height of a plates layer's ranges: 1 is Earth's."}},
    [PARAM_RUGGEDNESS] = {STAGE_WORLD, "Tectonics", {"ruggedness",
        REAL(RECIPE(ruggedness), 0, 1), BY_PRESET,
        "How steep a plates layer's small ridges are. Raise it when you lower the amplitude."}},

    [PARAM_TEMPERATURE] = {STAGE_WORLD, "Climate", {"temperature",
        REAL(RECIPE(temperature), -60, 60), BY_PRESET,
        "Degrees Celsius added to the preset's climate."}},
    [PARAM_MOISTURE] = {STAGE_WORLD, "Climate", {"moisture", REAL(RECIPE(moisture), -1, 1), BY_PRESET,
        "Shifts the preset's climate towards arid (-1) or drenched (1)."}},
    [PARAM_TILT] = {STAGE_WORLD, "Climate", {"tilt", REAL(RECIPE(tilt), 0, 90), BY_PRESET,
        "The axis's tilt in degrees. More gives hotter summers and milder poles; past 55 the poles "
        "are warmer than the equator. The planet itself stays upright."}},
    [PARAM_SUNLIGHT] = {STAGE_WORLD, "Climate", {"sunlight", REAL(RECIPE(sunlight), 0, 10), BY_PRESET,
        "The star's light, where Earth's is 1. An earth is a snowball at 0.7, and has boiled dry "
        "at 2.", .since = 2}},
    [PARAM_PRESSURE] = {STAGE_WORLD, "Climate", {"pressure", REAL(RECIPE(pressure), 0, 100), BY_PRESET,
        "Of the air at sea level, in bars; 0 is none. More holds heat in and spreads it.", .since = 2}},
    [PARAM_SPIN] = {STAGE_WORLD, "Climate", {"spin",
        KEYWORD(RECIPE(spin), WORDS("prograde", "retrograde", "locked")), BY_PRESET,
        "retrograde turns the winds and currents round. locked keeps longitude 0 under the star, "
        "with no seasons.", .since = 2}},

    [PARAM_CLOUD_MIN] = {STAGE_FIELD, "Clouds", {"cloud_min", REAL(RECIPE(cloud_min), 0, 1), BY_PRESET,
        "The sky is clear where the cloud noise, 0 to 1, is below this."}},
    [PARAM_CLOUD_MAX] = {STAGE_FIELD, "Clouds", {"cloud_max", REAL(RECIPE(cloud_max), 0, 1), BY_PRESET,
        "Clouds are opaque where the cloud noise reaches this."}},
    [PARAM_CLOUD_SPEED] = {STAGE_FIELD, "Clouds", {"cloud_speed",
        REAL(RECIPE(cloud_speed), -360, 360), BY_PRESET,
        "The clouds' drift, in degrees east per second."}},

    [PARAM_LAYERS] = {STAGE_WORLD, "Terrain", {"layers", OTHER, 0,
        "A JSON list of layers, applied on top of the preset's."}},
    [PARAM_SKETCH] = {STAGE_WORLD, "Terrain", {"sketch", OTHER, 0,
        "An equirectangular PNG or JPEG in base64: light is land, and dark or blue is sea. The "
        "planet keeps those continents.", .since = 2}},
    [PARAM_STROKES] = {STAGE_FIELD, "Terrain", {"strokes", OTHER, 0,
        "A JSON list of brushes placed by hand, applied last and in order."}},
    [PARAM_PALETTE] = {STAGE_FIELD, "Terrain", {"palette", OTHER, 0,
        "A JSON object of your own colours: land, sea, biomes, atmosphere and clouds."}},

    [PARAM_SPACING] = {STAGE_OUTPUT, "Detail", {"spacing", REAL(OPTION(spacing), 0, 1e12), NONE,
        "Metres between samples: finer detail fades out, and 0 keeps it all. Defaults to the "
        "output's own grid, and to 0 for points. From edition 2, cells take at least a 172nd of the radius."}},

    [PARAM_TOPOLOGY] = {STAGE_OUTPUT, "Mesh", {"topology",
        KEYWORD(OPTION(topology), WORDS("icosphere", "cube", "octahedron")), PLANET_TOPOLOGY_ICOSPHERE,
        "The solid that is subdivided."}},
    [PARAM_MESH_MAPPING] = {STAGE_OUTPUT, "Mesh", {"mapping",
        KEYWORD(OPTION(mapping), WORDS("even", "gnomonic")), PLANET_MAPPING_EVEN,
        "For the cube and tiles: cells of near-equal area, or a plain projection from the centre."}},
    [PARAM_RESOLUTION] = {STAGE_OUTPUT, "Mesh", {"resolution",
        WHOLE(OPTION(resolution), 1, 1 << 30), 64,
        "Segments along an edge of the solid. For n, the icosphere has 10n²+2 vertices, the cube "
        "6n²+2 and the octahedron 4n²+2."}},
    [PARAM_SUBDIVISIONS] = {STAGE_OUTPUT, "Mesh", {"subdivisions",
        WHOLE(OPTION(subdivisions), 0, 30), 6,
        "Another way to give the resolution: k means 2^k."}},
    [PARAM_WATER] = {STAGE_OUTPUT, "Mesh", {"water",
        KEYWORD(OPTION(water), WORDS("flat", "shell", "none")), PLANET_WATER_FLAT,
        "flat lifts the ground to the water's surface; shell leaves the sea floor under a "
        "translucent sea; none shows the bare ground."}},
    [PARAM_COMPRESSION] = {STAGE_OUTPUT, "Mesh", {"compression",
        KEYWORD(OPTION(compression), WORDS("none", "meshopt")), COMPRESSION_NONE,
        "meshopt needs a loader with KHR_mesh_quantization and EXT_meshopt_compression."}},
    [PARAM_SHADING] = {STAGE_OUTPUT, "Mesh", {"shading",
        KEYWORD(OPTION(shading), WORDS("smooth", "flat")), SHADING_SMOOTH,
        "flat gives each triangle one normal and one colour, for the low-poly look."}},
    [PARAM_MAX_VERTICES] = {STAGE_OUTPUT, "Mesh", {"max_vertices",
        WHOLE(OPTION(max_vertices), 0, 1 << 30), 0,
        "Splits the terrain into chunks of at most this many vertices (100 or more; 0 for one "
        "mesh). Up to 65535, indices are 16-bit."}},
    [PARAM_TEXTURE] = {STAGE_OUTPUT, "Mesh", {"texture", WHOLE(OPTION(texture), 0, 8192), 0,
        "Embeds colour, normal and roughness maps of this width (even, 16 or more) in place of "
        "vertex colours. 0 for none."}},
    [PARAM_ATTRIBUTES] = {STAGE_OUTPUT, "Mesh", {"attributes",
        SET(OPTION(attributes),
            WORDS("height", "biome", "temperature", "moisture", "blend", "uv", "tangent")), 0,
        "More vertex attributes: _HEIGHT, _BIOME, _TEMPERATURE, _MOISTURE, _BLEND, TEXCOORD_0 "
        "and TANGENT."}},
    [PARAM_CLOUDS] = {STAGE_OUTPUT, "Mesh", {"clouds", SWITCH(OPTION(clouds)), false,
        "Adds a textured cloud shell that turns."}},
    [PARAM_ATMOSPHERE] = {STAGE_OUTPUT, "Mesh", {"atmosphere", SWITCH(OPTION(atmosphere)), false,
        "Adds an atmosphere shell, with its scattering colour and height in extras."}},
    [PARAM_RINGS] = {STAGE_OUTPUT, "Mesh", {"rings", SWITCH(OPTION(rings)), false,
        "Adds rings round the equator, out to 2.2 radii."}},
    [PARAM_TIME] = {STAGE_OUTPUT, "Clouds", {"time", REAL(OPTION(time), -1e13, 1e13), 0,
        "Seconds that the clouds have drifted."}},
    [PARAM_MONTH] = {STAGE_OUTPUT, "Season", {"month", WHOLE(OPTION(month), 1, PLANET_MONTHS), 0,
        "1 is the northern winter. It changes temperature, rain, colour, snow, ice and clouds. "
        "Without it, values are the year's.", .since = 2}},

    [PARAM_SAND_HEIGHT] = {STAGE_OUTPUT, "Blend", {"sand_height",
        REAL(OPTION(blend.sand_height), -1e10, 1e10), NONE,
        "Metres below which the blend is sand, whatever the cover. "
        "In edition 1 it defaults to 3% of the land's height."}},
    [PARAM_SNOW_HEIGHT] = {STAGE_OUTPUT, "Blend", {"snow_height",
        REAL(OPTION(blend.snow_height), -1e10, 1e10), NONE,
        "Metres above which the blend is snow, whatever the cover. "
        "In edition 1 it defaults to 65% of the land's height."}},
    [PARAM_ROCK_SLOPE] = {STAGE_OUTPUT, "Blend", {"rock_slope",
        REAL(OPTION(blend.rock_slope), 1, 90), NONE,
        "Degrees of slope beyond which the blend is rock, whatever the cover. "
        "Defaults to 20 in edition 1, and later to 35 without rivers."}},

    [PARAM_LAYER] = {STAGE_OUTPUT, "Map", {"layer",
        KEYWORD(OPTION(layer), layer_names),
        PLANET_MAP_HEIGHT, "What the map shows.",
        .newer_words = newer_layers}},
    [PARAM_MAP_WIDTH] = {STAGE_OUTPUT, "Map", {"width", WHOLE(OPTION(width), 2, 16384), 1024,
        "Pixels across. An equirectangular map is half as high; a cube face or a local map is square."}},
    [PARAM_PROJECTION] = {STAGE_OUTPUT, "Map", {"projection",
        KEYWORD(OPTION(projection), WORDS("equirect", "cube", "local")), PLANET_PROJECTION_EQUIRECT,
        "Naming one face implies cube, and naming a window implies local."}},
    [PARAM_FACE] = {STAGE_OUTPUT, "Map", {"face",
        KEYWORD(OPTION(face), face_names), FACE_ALL,
        "A cube face, oriented as in OpenGL, or all six from top to bottom."}},
    [PARAM_MAP_MAPPING] = {STAGE_OUTPUT, "Map", {"mapping",
        KEYWORD(OPTION(mapping), WORDS("even", "gnomonic")), PLANET_MAPPING_GNOMONIC,
        "For cube faces: gnomonic suits a GPU cubemap, even matches the default cube mesh."}},
    [PARAM_EDGES] = {STAGE_OUTPUT, "Map", {"edges", SWITCH(OPTION(edges)), false,
        "Puts a cube face's outer samples on its edges: neighbours then share a row, and texels "
        "fall on the vertices of a cube mesh of resolution width - 1."}},
    [PARAM_LOW] = {STAGE_OUTPUT, "Map", {"low", REAL(OPTION(span.low), -1e10, 1e10), NONE,
        "The metres that 0 stands for in 16-bit heights; lower ground holds at 0. Defaults to a "
        "window's lowest point, or else to the planet's. In a temperature map it is Celsius, and "
        "defaults to -250; in a rain map, millimetres."}},
    [PARAM_HIGH] = {STAGE_OUTPUT, "Map", {"high", REAL(OPTION(span.high), -1e10, 1e10), NONE,
        "What 65535 stands for. Give it with low."}},

    [PARAM_LOCAL_LAT] = {STAGE_OUTPUT, "Window", {"lat", REAL(OPTION(window.lat), -90, 90), NONE,
        "The latitude of the window's centre."}},
    [PARAM_LOCAL_LON] = {STAGE_OUTPUT, "Window", {"lon", REAL(OPTION(window.lon), -360, 360), NONE,
        "The longitude of the window's centre."}},
    [PARAM_LOCAL_SIZE] = {STAGE_OUTPUT, "Window", {"size", REAL(OPTION(window.size), 1e-9, 1e11), NONE,
        "Metres along the window's side, up to once round the planet."}},
    [PARAM_EAST] = {STAGE_OUTPUT, "Window", {"east", WHOLE(OPTION(east), -1e6, 1e6), 0,
        "Moves the window by whole windows on the same grid, so that neighbours share their edges "
        "exactly. Below 0 is west."}},
    [PARAM_NORTH] = {STAGE_OUTPUT, "Window", {"north", WHOLE(OPTION(north), -1e6, 1e6), 0,
        "The same, to the north."}},

    [PARAM_TERRAIN_WIDTH] = {STAGE_OUTPUT, "Engine terrain", {"width", WHOLE(OPTION(width), 2, 4097), 257,
        "Vertices along the mesh's side."}},
    [PARAM_TERRAIN_WATER] = {STAGE_OUTPUT, "Engine terrain", {"water",
        KEYWORD(OPTION(water), WORDS("flat", "shell", "none")), PLANET_WATER_SHELL,
        "shell gives the sea, lakes and rivers a mesh of their own over the bare ground; flat lifts "
        "the ground to their surface; none leaves them out."}},
    [PARAM_TERRAIN_TEXTURE] = {STAGE_OUTPUT, "Engine terrain", {"texture",
        WHOLE(OPTION(texture), 0, 8192), 1024,
        "The width of the colour, normal and roughness maps (8 or more). 0 for vertex colours."}},
    [PARAM_PRINT] = {STAGE_OUTPUT, "Engine terrain", {"print", REAL(OPTION(print), 1, 10000), NONE,
        "Millimetres along the printed side. The solid then has Z up, and stands on Z = 0."}},
    [PARAM_ENGINE] = {STAGE_OUTPUT, "Engine terrain", {"engine",
        KEYWORD(OPTION(engine), WORDS("unity", "unreal", "godot")), 0,
        "Whose terrain importer the files are for. Godot's is the Terrain3D add-on."}},
    [PARAM_ENGINE_WIDTH] = {STAGE_OUTPUT, "Engine terrain", {"width", WHOLE(OPTION(width), 0, 8192), 0,
        "Heights along the side: a size that the engine takes. 0 for 1025 in Unity, 1009 in Unreal "
        "and 1024 in Godot."}},

    [PARAM_XYZ_Z] = {STAGE_OUTPUT, "Web maps", {"z", WHOLE(OPTION(web_tile.zoom), 0, PLANET_ZOOM_MAX), 0,
        "The zoom: the world is 2^z tiles across."}},
    [PARAM_XYZ_X] = {STAGE_OUTPUT, "Web maps", {"x",
        WHOLE(OPTION(web_tile.x), 0, (1 << PLANET_ZOOM_MAX) - 1), 0,
        "The tile's column from longitude -180, below 2^z."}},
    [PARAM_XYZ_Y] = {STAGE_OUTPUT, "Web maps", {"y",
        WHOLE(OPTION(web_tile.y), 0, (1 << PLANET_ZOOM_MAX) - 1), 0,
        "The tile's row from the north, below 2^z."}},
    [PARAM_XYZ_WIDTH] = {STAGE_OUTPUT, "Web maps", {"width", WHOLE(OPTION(width), 2, 2048), 256,
        "Pixels across and down a tile."}},
    [PARAM_TERRARIUM_WATER] = {STAGE_OUTPUT, "Web maps", {"water",
        KEYWORD(OPTION(under_water), WORDS("flat", "none")), 1,
        "none gives the ground's heights, sea floor included; flat gives the water's surface."}},
    [PARAM_STYLE_LAYER] = {STAGE_OUTPUT, "Web maps", {"layer", KEYWORD(OPTION(layer), layer_names),
        PLANET_MAP_RELIEF, "What is draped over the terrain.", .newer_words = newer_layers}},
    [PARAM_LABELS] = {STAGE_OUTPUT, "Web maps", {"labels", SWITCH(OPTION(labels)), true,
        "From edition 2, writes the atlas's names and the great rivers' on the map."}},

    [PARAM_PREVIEW_WIDTH] = {STAGE_OUTPUT, "Preview", {"width", WHOLE(OPTION(width), 16, 4096), 256,
        "Pixels across and down."}},
    [PARAM_PREVIEW_LAT] = {STAGE_OUTPUT, "Preview", {"lat", REAL(OPTION(lat), -90, 90), 15,
        "The latitude under the camera."}},
    [PARAM_PREVIEW_LON] = {STAGE_OUTPUT, "Preview", {"lon", REAL(OPTION(lon), -360, 360), 0,
        "The longitude under the camera."}},
    [PARAM_ZOOM] = {STAGE_OUTPUT, "Preview", {"zoom", REAL(OPTION(zoom), 1, 1000), 1,
        "Magnifies the middle of the globe."}},
    [PARAM_PREVIEW_CLOUDS] = {STAGE_OUTPUT, "Preview", {"clouds", SWITCH(OPTION(clouds)), true,
        "Draws the clouds."}},
    [PARAM_PREVIEW_ATMOSPHERE] = {STAGE_OUTPUT, "Preview", {"atmosphere",
        SWITCH(OPTION(atmosphere)), true, "Draws the haze and the glow round the rim."}},

    [PARAM_VIEW_WIDTH] = {STAGE_OUTPUT, "View", {"width",
        WHOLE(OPTION(view.width), 16, PLANET_VIEW_SIDE_MAX), 1024, "Pixels across."}},
    [PARAM_VIEW_HEIGHT] = {STAGE_OUTPUT, "View", {"height",
        WHOLE(OPTION(view.height), 0, PLANET_VIEW_SIDE_MAX), 0,
        "Pixels down. 0 for 9/16 of the width."}},
    [PARAM_VIEW_LAT] = {STAGE_OUTPUT, "View", {"lat", REAL(OPTION(view.lat), -90, 90), NONE,
        "The latitude under the camera. Without lat and lon, it stands in a valley of its own "
        "choosing."}},
    [PARAM_VIEW_LON] = {STAGE_OUTPUT, "View", {"lon", REAL(OPTION(view.lon), -360, 360), NONE,
        "The longitude under the camera."}},
    [PARAM_ALTITUDE] = {STAGE_OUTPUT, "View", {"altitude", REAL(OPTION(view.altitude), 0, 1e12), NONE,
        "Metres over the ground or its water, up to 100 radii. Defaults to about an eighth of "
        "the relief."}},
    [PARAM_HEADING] = {STAGE_OUTPUT, "View", {"heading", REAL(OPTION(view.heading), -360, 360), NONE,
        "Degrees clockwise from north. Defaults to 0, or without lat and lon to facing a peak."}},
    [PARAM_PITCH] = {STAGE_OUTPUT, "View", {"pitch", REAL(OPTION(view.pitch), -90, 90), NONE,
        "Degrees up from level: -90 looks straight down. Defaults to a little under the horizon."}},
    [PARAM_FOV] = {STAGE_OUTPUT, "View", {"fov",
        REAL(OPTION(view.fov), PLANET_VIEW_FOV_MIN, PLANET_VIEW_FOV_MAX), 60,
        "Degrees across the picture's longer side."}},
    [PARAM_SUN_AZIMUTH] = {STAGE_OUTPUT, "View", {"sun_azimuth",
        REAL(OPTION(view.sun_azimuth), -360, 360), NONE,
        "The sun's bearing, in degrees clockwise from north. Defaults to the camera's left."}},
    [PARAM_SUN_ELEVATION] = {STAGE_OUTPUT, "View", {"sun_elevation",
        REAL(OPTION(view.sun_elevation), -90, 90), NONE,
        "The sun's degrees above level. Defaults to 24, rising to 50 in orbit."}},
    [PARAM_TREES] = {STAGE_OUTPUT, "View", {"trees", SWITCH(OPTION(view.trees)), true,
        "Draws the trees, bushes, stones and grass that are near."}},

    [PARAM_LAT] = {STAGE_OUTPUT, "Points", {"lat", REAL(OPTION(lat), -90, 90), NONE,
        "One point's latitude."}},
    [PARAM_LON] = {STAGE_OUTPUT, "Points", {"lon", REAL(OPTION(lon), -360, 360), NONE,
        "One point's longitude."}},
    [PARAM_POINTS] = {STAGE_OUTPUT, "Points", {"points", LIST(OPTION(points)), 0,
        "A JSON list of [lat, lon] pairs or [x, y, z] directions of any length."}},
    [PARAM_FIELDS] = {STAGE_OUTPUT, "Points", {"fields", LIST(OPTION(fields)), 0,
        "The columns of sample.bin, in order and with commas between: a sample's members, or the "
        "names of covers. Defaults to height."}},
    [PARAM_RAYS] = {STAGE_OUTPUT, "Rays", {"rays", LIST(OPTION(rays)), 0,
        "A JSON list of {origin, direction, length} in planet space. Without a length, a ray has no end."}},
    [PARAM_RAY_WATER] = {STAGE_OUTPUT, "Rays", {"water",
        KEYWORD(OPTION(under_water), WORDS("flat", "none")), 0,
        "flat stops rays at the water's surface; none lets them through to the bed."}},

    [PARAM_RIVER_COUNT] = {STAGE_OUTPUT, "Rivers", {"count", WHOLE(OPTION(count), 1, 100000), 500,
        "The most rivers to list, from the largest down. A window's default is all of them."}},
    [PARAM_WINDOW_LAT] = {STAGE_OUTPUT, "Rivers", {"lat", REAL(OPTION(window.lat), -90, 90), NONE,
        "The latitude of a window's centre.", .since = 2}},
    [PARAM_WINDOW_LON] = {STAGE_OUTPUT, "Rivers", {"lon", REAL(OPTION(window.lon), -360, 360), NONE,
        "The longitude of a window's centre.", .since = 2}},
    [PARAM_WINDOW_SIZE] = {STAGE_OUTPUT, "Rivers", {"size", REAL(OPTION(window.size), 1e-9, 1e10), NONE,
        "Metres along the window's side, up to the radius. Up to a 200th of that it lists every "
        "brook, and beyond that only larger streams.", .since = 2}},
    [PARAM_CELL_COUNT] = {STAGE_OUTPUT, "Cells", {"count",
        WHOLE(OPTION(count), PLANET_CELLS_MIN, PLANET_COUNT_MAX), 1000,
        "The number of regions, unless the recipe has a cells layer, whose own are given."}},
    [PARAM_GRID] = {STAGE_OUTPUT, "Cells", {"grid",
        KEYWORD(OPTION(lattice), lattice_names), PLANET_LATTICE_VORONOI,
        "hex gives hexagons and twelve pentagons: 10n²+2 regions, as near to count as can be."}},
    [PARAM_SITE_COUNT] = {STAGE_OUTPUT, "Sites", {"count", WHOLE(OPTION(count), 1, 5000), 50,
        "The most sites to list. A shorter list is the start of a longer one."}},
    [PARAM_SITE_CELLS] = {STAGE_OUTPUT, "Sites", {"cells",
        WHOLE(OPTION(cells), PLANET_CELLS_MIN, PLANET_COUNT_MAX), 0,
        "Gives each site its land cell on the board of this count.", .since = 2}},
    [PARAM_SITE_GRID] = {STAGE_OUTPUT, "Sites", {"grid",
        KEYWORD(OPTION(lattice), lattice_names), PLANET_LATTICE_VORONOI, "That board's grid.", .since = 2}},
    [PARAM_PLAYERS] = {STAGE_OUTPUT, "Starts", {"players",
        WHOLE(OPTION(players), 1, PLANET_PLAYERS_MAX), 4, "The number of starts."}},

    [PARAM_FEATURE_COUNT] = {STAGE_OUTPUT, "Atlas", {"count", WHOLE(OPTION(count), 1, 20000), 1000,
        "The most features to list: the largest of each kind, then the second largest, and so on."}},
    [PARAM_KINDS] = {STAGE_OUTPUT, "Atlas", {"kinds",
        SET(OPTION(kinds), planet_feature_kind_names), (1 << PLANET_FEATURE_KIND_COUNT) - 1,
        "The kinds of feature to list."}},
    [PARAM_GEOMETRY] = {STAGE_OUTPUT, "Atlas", {"geometry",
        KEYWORD(OPTION(geometry), WORDS("polygon", "point")), GEOMETRY_POLYGON,
        "point gives each feature as the place for its label."}},
    [PARAM_SUMMARY] = {STAGE_OUTPUT, "Atlas", {"summary", SWITCH(OPTION(summary)), true,
        "From edition 2, sums the planet up. false is several times quicker."}},

    [PARAM_STAR] = {STAGE_OUTPUT, "Star systems", {"star",
        KEYWORD(OPTION(star), planet_star_class_names), PLANET_STAR_ANY,
        "The star's class, from the hottest to a red dwarf. The Sun is G."}},
    [PARAM_PLANETS] = {STAGE_OUTPUT, "Star systems", {"planets",
        WHOLE(OPTION(count), 1, PLANET_SYSTEM_PLANETS_MAX), 0,
        "The number of planets. Without it, the seed picks from 4 to 9."}},
    [PARAM_HABITABLE] = {STAGE_OUTPUT, "Star systems", {"habitable", SWITCH(OPTION(habitable)), false,
        "Makes sure that one planet has seas, air and a mild climate."}},
    [PARAM_RINGS_WIDTH] = {STAGE_OUTPUT, "Rings", {"width", WHOLE(OPTION(width), 2, 4096), 1024,
        "Pixels across."}},
    [PARAM_STRIP] = {STAGE_OUTPUT, "Rings", {"strip", SWITCH(OPTION(strip)), false,
        "Gives one row, from 1.35 radii to 2.2, in place of a square of 4.4 radii."}},

    [PARAM_TILE_FACE] = {STAGE_OUTPUT, "Tiles", {"face",
        KEYWORD(OPTION(piece.face), WORDS("px", "nx", "py", "ny", "pz", "nz")), PLANET_FACE_PX,
        "The tile's cube face."}},
    [PARAM_LEVEL] = {STAGE_OUTPUT, "Tiles", {"level", WHOLE(OPTION(piece.level), 0, PLANET_LEVEL_MAX), 0,
        "A face is 2^level tiles across."}},
    [PARAM_X] = {STAGE_OUTPUT, "Tiles", {"x", WHOLE(OPTION(piece.x), 0, (1 << PLANET_LEVEL_MAX) - 1), 0,
        "The tile's column, below 2^level."}},
    [PARAM_Y] = {STAGE_OUTPUT, "Tiles", {"y", WHOLE(OPTION(piece.y), 0, (1 << PLANET_LEVEL_MAX) - 1), 0,
        "The tile's row, from the top."}},
    [PARAM_TILE_RESOLUTION] = {STAGE_OUTPUT, "Tiles", {"resolution",
        WHOLE(OPTION(piece.rows), 1, PLANET_ROWS_MAX), 64, "Segments along a tile's side."}},
    [PARAM_SKIRT] = {STAGE_OUTPUT, "Tiles", {"skirt", SWITCH(OPTION(piece.skirt)), true,
        "Hangs a wall from the tile's border, which hides the gap to a tile of another level."}},
    [PARAM_PIECE_TEXTURE] = {STAGE_OUTPUT, "Tiles", {"texture", WHOLE(OPTION(texture), 0, 2048), 0,
        "Embeds square colour, normal and roughness maps of this width (8 or more) in place of "
        "vertex colours. 0 for none."}},
    [PARAM_PROP_SPACING] = {STAGE_OUTPUT, "Tiles", {"prop_spacing",
        REAL(OPTION(prop_spacing), 1e-10, 1e10), NONE,
        "Metres between props in the thickest forest, at least radius / 10,000,000. Defaults to 10, "
        "or to radius / 50 on a small planet. In a window it is at least size / 512, and by default " "size / 256."}},

    [PARAM_INDEX] = {STAGE_OUTPUT, "Patches", {"index",
        WHOLE(OPTION(piece.index), 0, (8 << 2 * PLANET_DEPTH_MAX) - 1), 0,
        "The patch's number, below 8 x 4^depth."}},
    [PARAM_DEPTH] = {STAGE_OUTPUT, "Patches", {"depth", WHOLE(OPTION(piece.level), 0, PLANET_DEPTH_MAX), 2,
        "How many times the octahedron is split."}},
    [PARAM_ROWS] = {STAGE_OUTPUT, "Patches", {"rows", WHOLE(OPTION(piece.rows), 1, PLANET_ROWS_MAX), 32,
        "Rows of triangles inside a patch. Fewer than 3 give the same fan as 3."}},
    [PARAM_EDGE_ROWS] = {STAGE_OUTPUT, "Patches", {"edge_rows",
        WHOLE(OPTION(piece.edge_rows), 1, PLANET_ROWS_MAX), 32,
        "Segments along each edge. Patches with the same value meet exactly."}},
    [PARAM_CAMERA] = {STAGE_OUTPUT, "Patches", {"camera", LIST(OPTION(camera)), 0,
        "x,y,z in metres. Drops patches behind the horizon, and suggests rows for the rest."}},

    [PARAM_SINCE] = {STAGE_OUTPUT, "Changes", {"since", LIST(OPTION(since)), 0,
        "Required: the id of the planet to compare this one with."}},
};
// clang-format on
