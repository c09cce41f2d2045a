#include "core/stages/stamps/hits.h"

#include "core/foundations/base/run.h"

enum { HITS_MAX = 4 * BATCH, QUEUES = 2 * SHAPE_COUNT };

/* Hits that wait for a shape to be worked out, a whole vector at a time. */
typedef struct shape_queue {
    float x[BATCH], y[BATCH];
    stamp_hit *hits[BATCH];
    size_t count;
} shape_queue;

typedef struct reader {
    double spacing;
    stamp_hit hits[HITS_MAX];
    size_t count;
    shape_queue queues[QUEUES]; /* for each brush, ZOOM_NEAR and then ZOOM_FULL */
} reader;

static void draw_queue(reader *self, size_t number) {
    shape_queue *queue = &self->queues[number];
    size_t count = queue->count;
    if (count == 0)
        return;
    const brush *image = queue->hits[0]->stamp->brush;
    float heights[BATCH];
    shape_draw(image->drawn, queue->x, queue->y, count, number % 2 ? 0 : NEAR_SPACING, heights);
    for (size_t i = 0; i < count; i++)
        queue->hits[i]->height =
            queue->hits[i]->stamp->height * clamp_f(heights[i], image->low, image->high);
    queue->count = 0;
}

/* x and y run from -1 to 1 across the stamp. */
static inline void read_brush(reader *self, stamp_hit *hit, double x, double y) {
    const stamp *placed = hit->stamp;
    const brush *image = placed->brush;
    stamp_zoom zoom = stamp_zoom_at(placed, self->spacing);
    if (zoom != ZOOM_IMAGE) {
        size_t number = 2 * (size_t)image->drawn->kind + (zoom == ZOOM_FULL);
        shape_queue *queue = &self->queues[number];
        size_t slot = queue->count++;
        queue->x[slot] = (float)x;
        queue->y[slot] = (float)y;
        queue->hits[slot] = hit;
        if (slot + 1 == BATCH)
            draw_queue(self, number);
        return;
    }
    float read[2];
    image_sample(
        &image->image.levels[pyramid_level(&image->image, stamp_texels(placed, self->spacing))],
        EDGES_EXTEND, 0.5 + 0.5 * x, 0.5 + 0.5 * y, read);
    hit->height =
        placed->height * clamp_f((read[0] - image->zero) * image->scale, image->low, image->high);
    /* A stamp fades out as it shrinks to a sample or two. */
    hit->cover *= read[1] * saturate(2 - 2 * (float)self->spacing / placed->radius);
}

static inline void read_stamp(reader *self, const stamp *placed, size_t point, vec3 direction) {
    double facing = vec_dot(direction, placed->centre), x = vec_dot(direction, placed->right),
           y = vec_dot(direction, placed->down);
    if (x * x + y * y >= facing * facing || facing <= 0)
        return;
    x /= facing;
    y /= facing;
    stamp_hit *hit = &self->hits[self->count++];
    *hit = (stamp_hit){
        placed, point,
        smoothstep(0, max_f(placed->falloff, 1e-6F), (float)(1 - sqrt(x * x + y * y))), 0};
    if (placed->brush)
        read_brush(self, hit, x, y);
}

static void hand_over(reader *self, hit_receiver receive, void *data) {
    for (size_t number = 0; number < QUEUES; number++)
        draw_queue(self, number);
    receive(data, self->hits, self->count);
    self->count = 0;
}

void stamps_read(const stamp_set *set, const direction_batch *points, const cap_list *lists,
                 double spacing, hit_receiver receive, void *data) {
    reader self;
    self.spacing = spacing;
    self.count = 0;
    for (shape_queue *queue = self.queues; queue < self.queues + QUEUES; queue++)
        queue->count = 0;
    for (size_t i = 0; i < points->count; i++)
        for (const uint32_t *each = lists[i].first; each < lists[i].end; each++) {
            read_stamp(&self, &set->stamps[*each], i, batch_get(points, i));
            if (self.count < HITS_MAX)
                continue;
            hand_over(&self, receive, data);
            if (run_is_cancelled())
                return;
        }
    hand_over(&self, receive, data);
}
