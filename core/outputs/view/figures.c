#include "core/outputs/view/figures.h"

/* Fewer and larger leaves are drawn, so as to keep them about this many samples in radius. */
#define LEAF_SAMPLES 1.35F

/* A figure, ready to draw. */
typedef struct posed {
    const lens *through;
    canvas *onto;
    const model *shape;
    float4 foot, axes[3]; /* turned by the lens */
    float height;
    uint64_t what;
} posed;

lens lens_of_eye(const camera *eye, float samples_per_pixel) {
    lens self = {.origin = (float4){(float)eye->width, (float)eye->rows} * (samples_per_pixel / 2),
                 .scale = eye->focal * samples_per_pixel,
                 .perspective = true};
    for (int i = 0; i < 3; i++)
        self.axes[i] = (float4){eye->right[i], -eye->above[i], eye->ahead[i]};
    return self;
}

/* x and y in samples, nearness, and then the samples in a length there. */
static inline float4 focus(const lens *self, float4 turned) {
    if (!self->perspective)
        return (float4){turned[0] * self->scale, turned[1] * self->scale, -turned[2], self->scale} +
               self->origin;
    float nearness = turned[2] > 0.05F ? 1 / turned[2] : 0, scale = self->scale * nearness;
    return (float4){turned[0] * scale, turned[1] * scale, nearness, scale} + self->origin;
}

static inline float4 place_of(const posed *self, float x, float y, float z) {
    return self->foot + self->axes[0] * x + self->axes[1] * y + self->axes[2] * z;
}

static bool may_show(const lens *through, const canvas *onto, float4 turned, float radius) {
    if (through->perspective && turned[2] < 1.5F * radius + 0.1F)
        return turned[2] > -radius;
    float4 at = focus(through, turned), half = {radius * at[3], radius * at[3], radius};
    if (through->perspective) {
        /* A ball is stretched towards the edge of the picture. */
        float nearer = 1 / (1 - radius * at[2]), x = turned[0] * at[2], y = turned[1] * at[2];
        half *= nearer * (float4){1 + 0.5F * x * x, 1 + 0.5F * y * y, at[2] * at[2]};
    }
    return at[1] + half[1] > (float)onto->first_row &&
           at[1] - half[1] < (float)(onto->first_row + onto->rows) &&
           !canvas_hides(onto, at - half, at + half);
}

static void draw_leaves(const posed *self, float samples_tall) {
    const model *shape = self->shape;
    float fine = shape->leaf_radius * samples_tall / LEAF_SAMPLES;
    int count = (int)clamp_f(MODEL_LEAVES * fine * fine, 4, MODEL_LEAVES);
    float size = shape->leaf_radius * sqrtf(MODEL_LEAVES / (float)count);
    /* Large leaves are drawn in, to keep the outline. */
    float narrow = max_f(1 - 2 * size, 0.4F), radius = size * self->height;
    for (int bough = 0; bough < min_i(count, MODEL_BOUGHS); bough++) {
        float4 ball = shape->boughs[bough];
        if (count > 3 * MODEL_BOUGHS &&
            !may_show(self->through, self->onto, place_of(self, ball[0], ball[1], ball[2]),
                      self->height * (1.15F * ball[3] + 1.6F * size)))
            continue;
        for (int number = bough; number < count; number += MODEL_BOUGHS) {
            const leaf *one = &shape->leaves[number];
            float4 at = focus(self->through, place_of(self, narrow * one->place[0],
                                                      narrow * one->place[1], one->place[2]));
            canvas_draw_leaf(self->onto, at, radius * at[3], (float)one->normal[0] * (1.0F / 127),
                             self->what + (uint64_t)number);
        }
    }
}

static void draw_faces(const posed *self, float samples_tall) {
    const model *shape = self->shape;
    int count =
        samples_tall > (shape->leaf_radius > 0 ? 150 : 40) ? shape->face_count : shape->main_faces;
    if (shape->leaf_radius > 0 && samples_tall < 45)
        return;
    if (shape->kind == MODEL_STONE && samples_tall < 2) {
        float4 at = focus(self->through, place_of(self, 0, 0, 0.3F));
        canvas_draw_leaf(self->onto, at, 0.65F * samples_tall, 0, self->what + MODEL_LEAVES + 20);
        return;
    }
    for (int number = 0; number < count; number++) {
        float4 at[3];
        for (int i = 0; i < 3; i++) {
            float4 corner = shape->faces[number].corners[i];
            at[i] = focus(self->through, place_of(self, corner[0], corner[1], corner[2]));
        }
        canvas_draw_triangle(self->onto, at[0], at[1], at[2],
                             self->what + MODEL_LEAVES + (uint64_t)number);
    }
}

static void draw_stand(const scatter *all, size_t number, const lens *through, canvas *onto) {
    const stand *place = &all->stands[number];
    const stand turned = {.east = lens_turn(through, place->east),
                          .north = lens_turn(through, place->north),
                          .up = lens_turn(through, place->up)};
    for (size_t i = 0; i < place->count; i++) {
        const figure *one = &place->figures[i];
        const model *shape = &all->models[one->model];
        if (through->perspective ? !one->in_view : shape->kind == MODEL_TUFT)
            continue;
        float4 foot = lens_turn(through, figure_foot(one)), up = turned.up * one->height;
        float4 middle = foot + up * shape->middle[2];
        if (!may_show(through, onto, middle, 1.2F * shape->reach * one->height))
            continue;
        const posed self = {
            through,
            onto,
            shape,
            foot,
            {figure_turn(&turned, one, (float4){one->height, 0}),
             figure_turn(&turned, one, (float4){0, one->height}), up},
            one->height,
            figure_part_pack((figure_part){0, (uint16_t)(number + 1), (uint32_t)i})};
        float samples_tall = one->height * through->scale /
                             (through->perspective ? max_f(middle[2], one->height / 4) : 1);
        draw_faces(&self, samples_tall);
        if (shape->leaf_radius > 0)
            draw_leaves(&self, samples_tall);
    }
}

void figures_draw(const scatter *all, const lens *through, float from, float to, canvas *onto) {
    for (size_t turn = 0; turn < all->count; turn++) {
        /* What is drawn first hides most of the rest. */
        size_t i = through->perspective ? turn : all->from_sun[turn].number;
        const stand *place = &all->stands[i];
        float4 centre = place->ground->centre;
        float reach = place->ground->reach + 1.5F * place->tallest, distance = length3(centre);
        if (place->count && distance + reach > from && distance - reach < to &&
            may_show(through, onto, lens_turn(through, centre), reach))
            draw_stand(all, i, through, onto);
    }
}
