/* All that is made ready before a view's pixels are drawn. */
#ifndef CORE_OUTPUTS_VIEW_SCENE_H
#define CORE_OUTPUTS_VIEW_SCENE_H

#include "core/outputs/view/overcast.h"
#include "core/outputs/view/shadows.h"

typedef struct scene {
    const planet_field *field;
    camera eye;
    air air;
    grain grain;
    overcast overcast;
    land land;
    scatter scatter;
    shadows shadows;
    float linear[256]; /* of each sRGB byte */
} scene;

#endif
