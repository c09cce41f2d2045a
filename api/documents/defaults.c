#include "api/documents/defaults.h"

#include <math.h>

#include "api/recipe/layer_members.h"

double member_default(const record_type *type, const member *each, unsigned kind, int edition) {
    if (!value_is_scalar(&each->spec))
        return NAN;
    if (type == &layer_record) {
        int since = value_since(&type->members[LAYER_TYPE].spec, kind);
        const planet_layer layer = planet_edition_layer(edition > since ? edition : since, kind);
        return value_get(&each->spec, &layer);
    }
    if (type == &mask_record) {
        const planet_mask mask = mask_default(kind);
        return value_get(&each->spec, &mask);
    }
    if (type == &stroke_record) {
        const planet_stroke stroke = stroke_default(edition, kind);
        return value_get(&each->spec, &stroke);
    }
    return NAN;
}
