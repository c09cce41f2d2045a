/* What each engine's terrain importer wants. */
#ifndef API_ROUTES_ENGINES_H
#define API_ROUTES_ENGINES_H

#include "api/routes/table.h"
#include "api/routes/terrain_pictures.h"

/* What a note has to tell. Lengths are metres. */
typedef struct terrain_facts {
    int width, picture_width;
    double size, step;
    double east, north; /* of the middle, from that of the grid's first window */
    height_span ground, surface;
    terrain_weights weights;
} terrain_facts;

typedef struct terrain_engine {
    const char *name;
    const int *widths; /* that it takes, ending with 0; NULL for any */
    int usual_width;
    int picture_less;             /* pictures have so many fewer pixels across than the heights */
    const char *height_extension; /* "png", or any other for raw samples */
    bool south_first;             /* the heights' rows */
    bool packs_weights;           /* it also wants them four to a picture */
    double axes[3][3];            /* its X, Y and Z, from metres east, up and south */
    void (*write_steps)(const terrain_facts *facts, text *out);
} terrain_engine;

/* In the order of the engine option's words. */
extern const terrain_engine terrain_engines[];

void engine_write_note(const terrain_engine *self, const terrain_facts *facts, text *out);

#endif
