/* An edition is a table. Once released, nothing that it names may change its results. */
#ifndef CORE_EDITIONS_TABLE_EDITION_H
#define CORE_EDITIONS_TABLE_EDITION_H

#include "core/editions/table/preset.h"
#include "core/stages/contracts/surface.h"
#include "core/stages/contracts/water.h"

typedef struct edition {
    const preset *presets[PLANET_PRESET_COUNT];
    bool needled; /* its worlds are built, though never sampled, with the needled kernel */

    /* Defaults. Ids are deltas from them. */
    planet_recipe recipe;         /* but for what its preset supplies */
    const planet_layer *layers;   /* one for each planet_layer_type */
    const planet_layer *sketched; /* takes a sketch, over a preset that has no plates */
    planet_stroke stroke;
    double rock_slope; /* of a blend; NaN leaves it to the cover */
    double (*amplitude)(const preset *body, double radius); /* NULL for the preset's at any size */

    /* Stages, in the order that they run. */
    const layer_type *layer_types[PLANET_LAYER_TYPE_COUNT];
    const climate_stage *climate;
    const water_stage *water;
    const surface_stage *surface;

    /* Layers under one that replaces all of them are left out, with their marks and regions. */
    bool buries_layers;
    /* A tall stroke shrinks the globe in a preview, and deepens the skirts of large
     * tiles anywhere. */
    bool strokes_reframe;
    /* Rivers and lakes stay where they were, as walls of water if a stroke digs beside them. */
    bool strokes_leave_water;
    /* Sites may stand on ice, and their flags are only the guesses that scored them. */
    bool rough_sites;

    /* What the stages cost, without rivers and with them. */
    struct stage_costs {
        size_t peak_bytes;    /* while a world is built, besides its layers' */
        double effort;        /* a sample's time, where one of edition 1's takes 1 */
        double lone_effort;   /* that of a point on land, far from the last few */
        double build_effort;  /* of a world, besides its layers' */
        double build_samples; /* of the layers, while a world is built */
    } costs[2];
} edition;

#endif
