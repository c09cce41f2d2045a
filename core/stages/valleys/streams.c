/* Joins a window's links into streams. At each confluence the greater feeder goes on. */
#include <stdlib.h>

#include "core/stages/valleys/links.h"
#include "core/stages/valleys/state.h"

typedef struct joint joint;

/* A link's place in the tree. */
struct joint {
    const stream_link *link;
    joint *next, *feeder;
    bool fed;      /* by a channel, unlike most of a lake */
    size_t stream; /* its number, once that is known */
};

typedef struct stream {
    joint *head, *last;
    size_t length;
    size_t joins_below; /* between it and where its water leaves the window */
} stream;

static int key_order(const void *first, const void *second) {
    uint64_t a = ((const stream_link *)first)->from.key,
             b = ((const stream_link *)second)->from.key;
    return (a > b) - (a < b);
}

static bool outweighs(const stream_link *a, const stream_link *b) {
    return a->from.flow != b->from.flow ? a->from.flow > b->from.flow
           : a->area != b->area         ? a->area > b->area
                                        : a->from.key < b->from.key;
}

static void connect_links(stream_link *links, joint *joints, size_t count) {
    qsort(links, count, sizeof *links, key_order);
    for (size_t i = 0; i < count; i++) {
        const stream_link *own = &links[i], *next = bsearch(&(stream_link){.from = own->to}, links,
                                                            count, sizeof *links, key_order);
        /* A stream runs on through a lake only along a line that carries its water. */
        bool goes_on = next && (own->to.water == IN_CHANNEL || own->to.flow >= own->from.flow);
        joints[i] = (joint){.link = own, .next = goes_on ? &joints[next - links] : NULL};
    }
    for (joint *source = joints; source < joints + count; source++)
        for (joint *each = source; source->link->from.water == IN_CHANNEL && each && !each->fed;
             each = each->next) {
            each->fed = true;
            if (each->next &&
                (!each->next->feeder || outweighs(each->link, each->next->feeder->link)))
                each->next->feeder = each;
        }
}

static stream stream_ending(joint *last, size_t number) {
    stream made = {last, last, 1, 0};
    for (last->stream = number; made.head->feeder; made.length++) {
        made.head = made.head->feeder;
        made.head->stream = number;
    }
    return made;
}

static size_t find_streams(joint *joints, size_t link_count, stream *streams) {
    size_t count = 0;
    for (joint *each = joints; each < joints + link_count; each++)
        if (each->fed && (!each->next || each->next->feeder != each)) {
            streams[count] = stream_ending(each, count);
            count++;
        }
    for (stream *each = streams; each < streams + count; each++)
        for (const joint *mouth = each->last->next; mouth;
             mouth = streams[mouth->stream].last->next)
            each->joins_below++;
    return count;
}

/* A stream may carry no more than one that joins it. */
static int greatest_first(const void *first, const void *second) {
    const stream *a = first, *b = second;
    float more = b->last->link->from.flow - a->last->link->from.flow;
    return more != 0                          ? (more > 0 ? 1 : -1)
           : a->joins_below != b->joins_below ? (a->joins_below > b->joins_below ? 1 : -1)
                                              : key_order(a->last->link, b->last->link);
}

static planet_river_mouth mouth_of(const joint *last) {
    static const planet_river_mouth still[] = {
        [IN_LAKE] = PLANET_MOUTH_LAKE, [IN_SINK] = PLANET_MOUTH_SINK, [IN_SEA] = PLANET_MOUTH_SEA};
    return last->link->to.water >= IN_LAKE ? still[last->link->to.water]
           : last->next                    ? PLANET_MOUTH_RIVER
                                           : PLANET_MOUTH_EDGE;
}

/* Those that it joins have been written. */
static planet_course write_course(const stream *from, size_t number, body_scale scale,
                                  planet_river_point *points) {
    joint *each = from->head;
    for (size_t i = 0; i < from->length; i++, each = each->next) {
        const link_end *at = &each->link->from;
        points[i] = river_point(scale, at->place, at->height, at->flow);
        each->stream = number;
    }
    const stream_link *last = from->last->link;
    points[from->length] = river_point(scale, last->to.place, last->to.height, last->from.flow);
    /* Where the runoff changes quickly, a node's own estimate can exceed the next one's. */
    for (size_t i = from->length; i-- > 0;)
        points[i].width = min_d(points[i].width, points[i + 1].width);
    return (planet_course){{last->from.flow, mouth_of(from->last),
                            each ? each->stream : PLANET_JOINS_NONE, from->length + 1},
                           points};
}

static planet_course *write_courses(const stream *streams, size_t count, body_scale scale) {
    size_t total = count;
    for (size_t i = 0; i < count; i++)
        total += streams[i].length;
    planet_course *courses =
        planet_alloc(count * sizeof *courses + total * sizeof(planet_river_point));
    planet_river_point *points = courses ? (planet_river_point *)(courses + count) : NULL;
    for (size_t i = 0; courses && i < count; points += streams[i++].length + 1)
        courses[i] = write_course(&streams[i], i, scale, points);
    return courses;
}

planet_status valleys_courses_find(const water_use *use, const planet_window *window, size_t wanted,
                                   planet_course **courses, size_t *count) {
    stream_link *links;
    size_t link_count;
    planet_status status =
        links_find(valleys_mesh(use), window, use->scale.radius, &links, &link_count);
    if (status != PLANET_OK || link_count == 0) {
        free(links);
        return status;
    }
    joint *joints = planet_alloc(link_count * sizeof *joints);
    stream *streams = planet_alloc(link_count * sizeof *streams);
    if (joints && streams) {
        connect_links(links, joints, link_count);
        size_t found = find_streams(joints, link_count, streams);
        qsort(streams, found, sizeof *streams, greatest_first);
        *courses = write_courses(streams, min_size(found, wanted), use->scale);
        *count = *courses ? min_size(found, wanted) : 0;
    }
    free(streams);
    free(joints);
    free(links);
    return *courses ? PLANET_OK : PLANET_NO_MEMORY;
}

typedef struct settling {
    planet_river_point *points;
    int level;
} settling;

static bool settle_point(valley_mesh *mesh, void *data, size_t number) {
    const settling *self = data;
    vec3 *place = &self->points[number].direction;
    *place = settled_place(mesh, mesh_node_at(mesh, *place, self->level), 0);
    return true;
}

void valleys_courses_settle(const water_use *use, const planet_window *window,
                            planet_river_point *points, size_t count) {
    mesh_take_steps(valleys_mesh(use), count, settle_point,
                    &(settling){points, links_level(window, use->scale.radius)});
}
