/* Chooses a way's levels from the ground along it.
 *
 * A road is *held* at its ends, where it meets another, and where it meets water, which it fords.
 * Where two holds are too far apart in height for its grade, the higher gives way. Between holds it
 * follows the smoothed ground, with as much cutting as bank where that is too steep, but with no
 * bank so tall that it would bury a brook beside it. Sharp bends are level. A canal has
 * one level. */
#ifndef CORE_STAGES_STAMPS_GRADING_H
#define CORE_STAGES_STAMPS_GRADING_H

#include "core/stages/stamps/ways.h"

/* What lies at a station, in normalised heights. */
typedef struct sounding {
    float surface; /* of the ground or its water */
    float hold;    /* NaN where there is none */
    float highest; /* that a bank can carry a road here, clear of the water beside it */
} sounding;

/* These set each station's level and reach. `grade` is rise over run, and `raised` is how far over
 * the ground the road would like to be. */
planet_status grade_road(const way_form *form, double grade, float raised,
                         const sounding *soundings, station *stations, size_t count);

/* Sets the form's water too. A `water` of NaN takes the lowest surface on the way. */
void grade_canal(way_form *form, float water, const sounding *soundings, station *stations,
                 size_t count);

#endif
