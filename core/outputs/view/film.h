/* The picture as light, and how it becomes bytes. */
#ifndef CORE_OUTPUTS_VIEW_FILM_H
#define CORE_OUTPUTS_VIEW_FILM_H

#include "core/outputs/view/scene.h"

enum { FILM_STEPS = 1024 };

/* What a pixel of water mirrors. It holds the sky's reflection until the land's is looked for. */
typedef struct reflection {
    float way[3];
    float share; /* 0 for no water */
    float sky[3];
    float nearness; /* of the water */
} reflection;

typedef struct film {
    const scene *world;
    float4 *light; /* with nearness last */
    reflection *reflections;
    float exposure;
    float curve[FILM_STEPS + 2]; /* from the square root of light to sRGB, 0 to 255 */
    uint8_t *rgb;
} film;

/* Call film_release whatever this returns. */
bool film_init(film *self, const scene *world, uint8_t *rgb);
void film_release(film *self);

/* Fills `light` and `reflections`. */
planet_status film_expose(film *self, const planet_runner *runner);

/* Fills `rgb`. */
planet_status film_develop(film *self, const planet_runner *runner);

/* What to add to a pixel of water for the land that it mirrors. */
float4 film_reflected_land(const film *self, int column, int row);

#endif
