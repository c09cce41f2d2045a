/* Foretells what finer levels will do round a node, so that coarse ground has the mean height and
 * steepness of full detail. */
#include "core/stages/valleys/birth.h"

/* The mean height that a level adds, in links of a new stream. */
#define LIFT_PER_LINK 0.39F

/* Fitted by least squares to 180 windows of 36 km in ranges, hills and deserts, at true relief. */
static const struct correction {
    float scale, by_rock; /* of the links' lift */
    float by_ridge;       /* of the node's height over its base */
    float by_fall;        /* of the base's fall to its receiver */
    float slope;          /* of the hidden hillsides */
} corrections[CARVED_LEVELS + 1] = {
    {0.91F, 0.13F, 0, 0.02F, 0.83F},       {0.97F, 0.14F, -0.69F, 0.04F, 0.92F},
    {1.02F, 0.16F, -0.24F, -0.29F, 0.96F}, {1, 0.16F, 0.34F, -0.72F, 1.04F},
    {1.08F, 0.13F, 0.49F, -0.85F, 1.23F},  {1.2F, -0.15F, 0.37F, -0.95F, 1.31F},
    {0.99F, -0.4F, 0.13F, -0.23F, 1.13F},  {0.9F, -0.08F, 0, 0, 0.95F},
    {0.64F, 0.07F, 0, 0, 0.87F},           {0.41F, 0.05F, 0, 0, 0.89F}};

static float lift_of_links(const valley_mesh *self, const node *each, const erosion_rules *rules) {
    float approaches =
        LIFT_PER_LINK * rules->approaches * self->calm[min_i(each->level + 4, FINEST_LEVEL)];
    float lift =
        max_f(rules->top + each->raised - each->height, 0) * approaches / (1 + 0.75F * approaches) +
        LIFT_PER_LINK * rules->lastings * self->calm[min_i(each->level + 5, FINEST_LEVEL)];
    float cell = cell_metres(each->level),
          most = 0.28F * rules->steepest * self->per_exaggeration * cell;
    float open = each->stream
                     ? min_f(off_floor(0.5F * cell / each->floor_width), off_floor(each->plain))
                     : off_floor(each->plain);
    return open * lift * most / sqrtf(lift * lift + most * most);
}

void mesh_foretell(const valley_mesh *self, node *each, const erosion_rules *rules, float fall) {
    const struct correction *fitted = &corrections[each->level];
    float links = lift_of_links(self, each, rules),
          calm = self->calm[min_i(each->level + 4, FINEST_LEVEL)];
    float ridge = max_f(each->height - each->base - fabsf(each->raised), 0);
    float reshaped =
        (fitted->by_ridge * ridge + fitted->by_fall * fall) * calm / self->calm[each->level];
    each->lift = max_f(
        links * (fitted->scale + fitted->by_rock * each->land.rock) + min_f(reshaped, links), 0);
    float hills = links / (calm * min_f(0.25F * cell_metres(each->level), 900));
    each->rugged = fitted->slope * hills / (1 + 0.4F * hills);
}
