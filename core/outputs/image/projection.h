/* From a map's pixels to directions. A new kind of map is one more of these. */
#ifndef CORE_OUTPUTS_IMAGE_PROJECTION_H
#define CORE_OUTPUTS_IMAGE_PROJECTION_H

#include "core/foundations/sphere/window.h"
#include "core/outputs/lod/chart.h"

typedef struct map_frame map_frame;

/* Columns and rows run from -1 to the size: slopes need a ring of samples round the map. */
typedef struct projection {
    int (*height)(const planet_map_spec *spec);
    double (*spacing)(const planet_map_spec *spec, double radius);
    /* Two numbers that `directions` needs of a column in every row. */
    void (*place_column)(const map_frame *frame, int column, double out[2]);
    /* Writes `count` of them into the batch from its own count on. */
    void (*directions)(const map_frame *frame, int row, double (*columns)[2], size_t count,
                       direction_batch *out);
    /* The way along the ground that a normal map's red channel measures. NULL if slopes are those
     * of the heights laid out on the map's own plane. */
    void (*rightward)(const map_frame *frame, const direction_batch *ups, direction_batch *out);
    bool can_share_edges;
} projection;

bool map_spec_is_valid(const planet_map_spec *spec, double radius);

/* A projection, made ready for one map. */
struct map_frame {
    const projection *kind;
    const planet_map_spec *spec;
    double radius;
    chart chart;          /* of the spec's piece, if it has one */
    window_plane plane;   /* of its window */
    double (*columns)[2]; /* from column -1 on; free() it */
};

planet_status map_frame_init(map_frame *self, const planet_map_spec *spec, double radius);

/* Between a row's samples, as a share of the radius. */
double map_frame_step(const map_frame *self, int row);

/* Adds a run of a row's directions to a batch, which is left unsealed. */
static inline void map_frame_add(const map_frame *self, int row, int first, int count,
                                 direction_batch *out) {
    self->kind->directions(self, row, self->columns + first + 1, (size_t)count, out);
    out->count += (size_t)count;
}

#endif
