/* All that is made ready before a view's pixels are drawn. */
#ifndef CORE_OUTPUTS_VIEW_SCENE_H
#define CORE_OUTPUTS_VIEW_SCENE_H

#include "core/outputs/view/air.h"
#include "core/outputs/view/grain.h"
#include "core/outputs/view/land.h"

typedef struct scene {
    const planet_field *field;
    camera eye;
    air air;
    grain grain;
    land land;
    float linear[256]; /* of each sRGB byte */
} scene;

#endif
