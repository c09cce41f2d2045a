/* From a map's pixels to directions. A new kind of map is one more of these. */
#ifndef CORE_OUTPUTS_IMAGE_PROJECTION_H
#define CORE_OUTPUTS_IMAGE_PROJECTION_H

#include "core/outputs/lod/chart.h"

typedef struct map_frame map_frame;

/* Columns and rows run from -1 to the size: slopes need a ring of samples round the map. */
typedef struct projection {
    int (*height)(const planet_map_spec *spec);
    double (*spacing)(const planet_map_spec *spec, double radius);
    /* Two numbers that `directions` needs of a column in every row. */
    void (*place_column)(const planet_map_spec *spec, int column, double out[2]);
    /* Of a batch whose count is set, from column `first` on. */
    void (*directions)(const map_frame *frame, int row, int first, direction_batch *out);
    /* The way along the ground that a normal map's red channel measures. */
    vec3 (*rightward)(const map_frame *frame, vec3 up);
    bool can_share_edges;
} projection;

const projection *projection_for(const planet_map_spec *spec);

/* A projection, made ready for one map. */
struct map_frame {
    const projection *kind;
    const planet_map_spec *spec;
    chart chart;          /* of the spec's piece, if it has one */
    double (*columns)[2]; /* from column -1 on; free() it */
};

planet_status map_frame_init(map_frame *self, const planet_map_spec *spec);

static inline void map_frame_directions(const map_frame *self, int row, int first, int count,
                                        direction_batch *out) {
    batch_seal(out, (size_t)count);
    self->kind->directions(self, row, first, out);
}

#endif
