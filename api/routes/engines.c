#include "api/routes/engines.h"

/* Unity and Unreal both take a sample for so many 65536ths of the whole, and not 65535ths. */
static double full_scale(height_span span) {
    return (span.high - span.low) * 65536 / 65535;
}

static void write_unity(const terrain_facts *facts, text *out) {
    text_printf(
        out,
        "1. Add a Terrain. In its settings, choose Import Raw and height.raw, with:\n"
        "     Depth: 16 bit\n"
        "     Resolution: %d\n"
        "     Byte Order: Windows\n"
        "     Flip Vertically: off\n"
        "     Terrain Size: X %.9g, Y %.9g, Z %.9g\n"
        "2. Set its Position to X %.9g, Y %.9g, Z %.9g. The sea is then at Y 0.\n"
        "3. To see its colours, add one Terrain Layer of color.png with Size %.9g.\n"
        "   Or add a layer for each weight, in order, set Control Texture Resolution to %d, and\n"
        "   apply the splat pictures with Terrain Tools or SetAlphamaps. Each holds four weights.\n"
        "   Import them with sRGB off and no compression.\n"
        "\nX is east, Y up and Z north, in metres. The heights' first row is the south edge.\n",
        facts->width, facts->size, full_scale(facts->ground), facts->size,
        facts->east - facts->size / 2, facts->ground.low, facts->north - facts->size / 2,
        facts->size, facts->picture_width);
}

static void write_unreal(const terrain_facts *facts, text *out) {
    /* At a Z scale of 1 the whole range is 512 cm, with its middle at the Location. */
    double range = 100 * full_scale(facts->ground);
    text_printf(
        out,
        "1. In Landscape mode, choose Import from File and height.png (%d x %d), with:\n"
        "     Location: X %.9g, Y %.9g, Z %.9g\n"
        "     Scale: X %.9g, Y %.9g, Z %.9g\n"
        "   The sea is then at Z 0.\n"
        "2. Give it a material with a weight-blended layer for each weight, and choose that\n"
        "   weight's picture as the layer's file. Or drape color.png over all of it.\n"
        "\nX is east, Y south and Z up, in centimetres. The heights' first row is the north "
        "edge.\n",
        facts->width, facts->width, 100 * facts->east, 0 - 100 * facts->north,
        100 * facts->ground.low + range / 2, 100 * facts->step, 100 * facts->step, range / 512);
}

static void write_godot(const terrain_facts *facts, text *out) {
    text_printf(
        out,
        "1. Open the Terrain3D add-on's tools/importer.tscn, and set:\n"
        "     Vertex Spacing: %.9g\n"
        "     Height File Name: height.r16\n"
        "     Color File Name: color.png\n"
        "     R 16 Range: %.9g, %.9g\n"
        "     R 16 Size: %d, %d\n"
        "   Then Run Import, and Save to Disk. The sea is at Y 0.\n"
        "2. Terrain3D starts the map at the corner of one of its regions, and imports no weights.\n"
        "   To line up with the props, that north-west corner belongs at X %.9g, Z %.9g.\n"
        "\nX is east, Y up and Z south, in metres. The heights' first row is the north edge.\n"
        "Without the add-on, import terrain.glb.\n",
        facts->step, facts->ground.low, facts->ground.high, facts->width, facts->width,
        facts->east - facts->size / 2, -facts->north - facts->size / 2);
}

const terrain_engine terrain_engines[] = {
    {.name = "Unity",
     .widths = (const int[]){33, 65, 129, 257, 513, 1025, 2049, 4097, 0},
     .usual_width = 1025,
     .picture_less = 1,
     .height_extension = "raw",
     .south_first = true,
     .packs_weights = true,
     .axes = {{1, 0, 0}, {0, 1, 0}, {0, 0, -1}},
     .write_steps = write_unity},
    {.name = "Unreal",
     .widths = (const int[]){64, 127, 253, 505, 1009, 2017, 4033, 8129, 0},
     .usual_width = 1009,
     .height_extension = "png",
     .axes = {{100, 0, 0}, {0, 0, 100}, {0, 100, 0}},
     .write_steps = write_unreal},
    {.name = "Godot",
     .usual_width = 1024,
     .height_extension = "r16",
     .axes = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}},
     .write_steps = write_godot}};

void engine_write_note(const terrain_engine *self, const terrain_facts *facts, text *out) {
    text_printf(out, "A terrain for %s, %.9g m square, from planetd\n\n", self->name, facts->size);
    self->write_steps(facts, out);
    text_printf(
        out,
        "\nheight.%s: the ground, under water too. 0 is %.9g m and 65535 is %.9g m.\n"
        "surface.%s: the same, but the water's surface where there is any: %.9g m to %.9g m.\n"
        "water.png: how much of each pixel is under water.\n"
        "color.png: the colours from above, unlit.\n"
        "weights/: one grey picture each, summing to 255: ",
        self->height_extension, facts->ground.low, facts->ground.high, self->height_extension,
        facts->surface.low, facts->surface.high);
    for (size_t i = 0; i < facts->weights.count; i++)
        text_printf(out, "%s%s", i ? ", " : "", planet_cover_names[facts->weights.kinds[i]]);
    text_add(
        out,
        ".\nprops.csv: trees, bushes and rocks, in the engine's axes and units. Rotation is in "
        "degrees.\n"
        "terrain.json: these numbers, for scripts.\n"
        "\nIn every picture north is up, and the outer pixels lie on the terrain's edges.\n");
}
