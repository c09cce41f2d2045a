#include "core/outputs/view/site.h"

static float4 normal_of(const camera *eye, float4 up, float4 slope, charted at) {
    float east = (float)(at.u / (2 * eye->radius)), north = (float)(at.v / (2 * eye->radius));
    /* The chart's axes, as they lie on the sphere there. */
    float4 along_u = (float4){1, 0, 0} - (up + (float4){0, 0, 1}) * east,
           along_v = (float4){0, 1, 0} - (up + (float4){0, 0, 1}) * north;
    slope *= (1 + east * east + north * north) * (float)(eye->radius / (eye->radius + at.height));
    return unit3(up - along_u * slope[0] - along_v * slope[1]);
}

site site_at(const camera *eye, const float linear[256], const patch *ground, double u, double v) {
    patch_spot spot = patch_locate(ground, u, v);
    const charted at = {u, v, patch_height(ground, spot)};
    const float weights[4] = {(1 - spot.across) * (1 - spot.along), spot.across * (1 - spot.along),
                              (1 - spot.across) * spot.along, spot.across * spot.along};
    float4 dry = {0}, wet = {0}, plants = {0}, rest = {0};
    float depth = 0, road = 0;
    for (int i = 0; i < 4; i++) {
        const patch_node *node = &ground->nodes[spot.node + i % 2 + i / 2 * PATCH_SIDE];
        float4 color = {linear[node->color[0]], linear[node->color[1]], linear[node->color[2]], 1};
        float gloss = (float)node->gloss * (1.0F / 255);
        dry += color * (weights[i] * (1.0001F - gloss));
        wet += color * (weights[i] * (0.0001F + gloss));
        plants += (float4){node->forest, node->grass, node->rock, node->snow} * (weights[i] / 255);
        rest += (float4){node->sand, node->scree, node->glow, node->warmth} * (weights[i] / 255);
        road += (float)node->road * (weights[i] / 255);
        depth += node->depth * weights[i];
    }
    float4 up = from_vec(chart_up(eye, u, v));
    return (site){.ground = ground,
                  .point = chart_to_view(eye, at),
                  .up = up,
                  .normal = normal_of(eye, up, patch_slope(ground, spot), at),
                  .height = (float)at.height,
                  .dry_color = dry / dry[3],
                  .wet_color = wet / wet[3],
                  .wet = saturate(1.002F * wet[3] - 0.001F),
                  .glow = rest[2],
                  .depth = depth,
                  .forest = plants[0],
                  .grass = plants[1],
                  .rock = plants[2],
                  .snow = plants[3],
                  .sand = rest[0],
                  .scree = rest[1],
                  .road = road,
                  .warmth = rest[3]};
}
