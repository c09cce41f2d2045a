/* How steep strokes make the ground, so that the cover can bare their cliffs. */
#include "core/field/parts.h"

/* Lays the strokes on level ground, as high as that at each of the touched points. */
static void lay_strokes(const planet_field *field, const batch_subset *touched,
                        const direction_batch *points, double spacing, const float *base,
                        float *heights) {
    cap_list lists[BATCH];
    for (size_t i = 0; i < points->count; i++)
        heights[i] = base[touched->source[i]];
    cap_tree_find(&field->parts->strokes->tree, points, lists);
    strokes_apply_brushes(field->parts->strokes, lists, points, spacing, heights);
}

void field_stroke_slopes(const planet_field *field, const direction_batch *points, double spacing,
                         field_values *out) {
    if (field->stroke_count == 0)
        return;
    cap_list lists[BATCH];
    float wanted[BATCH];
    if (!cap_tree_find(&field->parts->strokes->tree, points, lists))
        return;
    for (size_t i = 0; i < points->count; i++)
        wanted[i] = lists[i].end > lists[i].first && out->levelled[i] < 1 ? 1 : 0;
    batch_subset touched;
    size_t count = batch_select(points, wanted, &touched);
    if (count == 0)
        return;
    double reach = clamp_d(spacing, 4 * FINEST_SPACING, 0.5);
    float here[BATCH], beside[2][BATCH];
    lay_strokes(field, &touched, &touched.points, spacing, out->ground.height, here);
    for (int northward = 0; northward < 2; northward++) {
        direction_batch probes;
        for (size_t i = 0; i < count; i++) {
            vec3 up = batch_get(&touched.points, i), east = vec_east(up);
            batch_set(&probes, i,
                      vec_unit(vec_step(up, northward ? vec_cross(up, east) : east, reach)));
        }
        batch_seal(&probes, count);
        lay_strokes(field, &touched, &probes, spacing, out->ground.height, beside[northward]);
    }
    float scale = (float)(field->parts->strokes->amplitude / reach);
    for (size_t i = 0; i < count; i++) {
        float east = beside[0][i] - here[i], north = beside[1][i] - here[i];
        /* Nothing changes outside a stroke, though its neighbours be inside. */
        if (here[i] != out->ground.height[touched.source[i]])
            out->sculpted[touched.source[i]] = scale * sqrtf(east * east + north * north);
    }
}
