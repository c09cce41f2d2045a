/* The constants that were fitted, by least squares, to Earth's monthly temperature and rain and its
 * Koppen classes. None belongs to a place. The model's others are round values, in its files. */
#ifndef CORE_STAGES_SEASONAL_FITTED_H
#define CORE_STAGES_SEASONAL_FITTED_H

extern const struct fitted_constants {
    /* The energy balance. */
    float dry_opacity;  /* of one bar, where clear sky is 0 */
    float slant_albedo; /* added at the poles */
    float overturning;  /* added in the tropics to the spreading of heat */

    /* Temperature. */
    float inland_gain;   /* how far the deep interior outdoes its band's land */
    float dry_heating;   /* Celsius under the mean sun */
    float wet_cooling;   /* of that, lost on wet ground */
    float dry_warmth;    /* Celsius gained by dry ground in any light */
    float snow_warmth;   /* Celsius gained on snow, in place of those three */
    float land_coupling; /* of low air to the land, per day */
    float barrier;       /* more of that, for each kilometre */
    float heat_speed;    /* of the air that carries heat, over the wind's */

    /* Wind, in metres a second. Places and widths are degrees of latitude. */
    float belt_range;    /* within which the rain belt moves */
    float belt_pull;     /* of each degree of warmth on it */
    float wet_pull;      /* degrees that land counts for, for each millimetre a day in its soil */
    float westerlies_at; /* from the equator, with their storms */
    float inflow;        /* towards the rain belt */
    float inflow_width;  /* of that flow */
    float low_wind;      /* for a degree across two cells */

    /* The sea's heating, in Celsius a day. */
    float current_heat; /* for a metre a second down a degree across two cells */
    float upwelling;    /* lost at the equator, for a metre a second of trade wind */
    float sinking_heat; /* drawn into cold seas that lie between lands */

    /* Rain. Each lift adds to the logarithm of the rate at which vapour falls. */
    float rain_rate;      /* the share that falls in a day, at 70% humidity */
    float rain_steepness; /* the lift of saturated air over dry */
    float vapour_growth;  /* of the air's capacity, for each degree */
    float thirst;         /* millimetres a day that land can give back, for each degree */
    float vapour_speed;   /* over the wind's */
    float belt_lift;      /* in the rain belt */
    float belt_width;     /* of that at sea */
    float storm_lift;     /* in the storm track */
    float storms_width;   /* of that */
    float low_lift;       /* for each degree of a heat low */
    float warm_sea_lift;  /* for each degree of extra warmth in a tropical sea */
    float height_lift;    /* for each kilometre */
    float land_lift;      /* over a continent */
    float summer_calm;    /* lost outside the tropics as the sun passes its mean */
} fitted;

#endif
