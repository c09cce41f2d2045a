/* How a kind of country erodes. Each place blends styles by its uplift, ice, rain and rock. */
#ifndef CORE_STAGES_VALLEYS_COUNTRY_STYLE_H
#define CORE_STAGES_VALLEYS_COUNTRY_STYLE_H

#include "core/stages/valleys/country/country.h"

enum { STYLE_PARTS = 8 };

typedef union style {
    struct {
        /* Levels of the mesh. Valleys stay deep down to the first, give way to hillsides at the
         * second, and are only smoothed past the third. */
        float first, last, polished;
        float grading; /* how far a node moves from its smooth height to its graded one */

        float broad, close; /* `approach` in erosion_rules, before the first level and after it */
        float top;          /* in reliefs, over the great valleys' floors */
        float basins;       /* the share of that which is left between the uplands */

        float great, lesser, sides; /* `lasting` in reliefs: two sizes of valley, and hillsides */
        float steepest;             /* slope */

        float concavity; /* -0.5 to 0.5: how soon a stream flattens as its catchment grows */
        float rounding;  /* 0 to 1: how much hillsides flatten towards their tops */
        float apron;     /* and towards their feet */
        float crests;    /* 0 where divides are smoothed, 1 where they stay sharp */

        float patchy, bedded; /* how much hardness varies from place to place, and bed to bed */
        float cuestas;        /* the share by which hard beds stand out */
        float edge;           /* how gradually the uplands begin, in units of `bench` */

        float trellis;   /* how much steeper links are across the strike than along it */
        float scarps;    /* and against the dip than with it */
        float guided;    /* 0 to 1: how much streams prefer the strike */
        float branching; /* 0 where new streams run side by side, about 1 where they fork */

        float mottled, strata; /* how much a hillside's slope varies in patches, and in steps */
        float ribs;            /* of the fall of a bare hillside over one cell */
        float notches;         /* likewise, for a brook in a smooth one */

        float wearing;      /* 0 to 1: how readily a hillside is lowered, where a stream is 1 */
        float bluffs;       /* how much steeper the ground is just beyond a valley's floor */
        float floors;       /* their half-width, in fourth roots of the catchment */
        float brook_floors; /* metres of it that even a brook has */
    };
    float4 parts[STYLE_PARTS];
} style;

style style_of(const country *land);

/* Quicker, with only the last four members. */
style style_of_floors(const country *land);

#endif
