/* The edges of one level of the mesh that carry water through a window. */
#ifndef CORE_STAGES_VALLEYS_LINKS_H
#define CORE_STAGES_VALLEYS_LINKS_H

#include "core/stages/valleys/mesh/channel.h"

typedef struct link_end {
    vec3 place;
    uint64_t key;
    float height, flow;
    node_water water;
} link_end;

/* From a node inside the window, in a channel or a lake, to its receiver. */
typedef struct stream_link {
    link_end from, to;
    float area;
} stream_link;

/* The level of a window's links. */
int links_level(const planet_window *window, double radius);

/* Release *links with free(), whatever this returns. */
planet_status links_find(valley_mesh *mesh, const planet_window *window, double radius,
                         stream_link **links, size_t *count);

#endif
