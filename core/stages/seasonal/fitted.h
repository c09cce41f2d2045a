/* The model's constants. They were fitted by least squares to Earth's monthly temperature and rain
 * and its Koppen classes, within bounds that keep their meaning. None belongs to a place. */
#ifndef CORE_STAGES_SEASONAL_FITTED_H
#define CORE_STAGES_SEASONAL_FITTED_H

extern const struct fitted_constants {
    /* The energy balance. Heat is in watts a square metre, and stores in watt-years for each
     * degree. */
    float dry_opacity;    /* of one bar, where clear sky is 0 */
    float vapour_opacity; /* of air full of steam */
    float albedo;         /* of land and sea under Earth's clouds */
    float slant_albedo;   /* added at the poles */
    float ice_albedo;     /* added by snow and ice */
    float snow_at;        /* Celsius at which half of that shows */
    float freezing_span;  /* degrees over which it comes */
    float exchange;       /* between surface and air, for each degree */
    float spreading;      /* between bands, for each degree and radian squared */
    float overturning;    /* more of that in the tropics */
    float land_store;     /* of the land */
    float sea_store;      /* of open sea */
    float ice_store;      /* of frozen sea */

    /* Temperature. Couplings are per day, and spreads in square kilometres a second. */
    float lapse;         /* Celsius lost in a kilometre */
    float inland_gain;   /* how far the deep interior outdoes its band's land */
    float dry_heating;   /* Celsius under the mean sun */
    float wet_cooling;   /* of that, lost on wet ground */
    float dry_warmth;    /* Celsius gained by dry ground in any light */
    float snow_cooling;  /* and lost on snow */
    float cooling_rain;  /* millimetres a day that make ground half wet */
    float land_coupling; /* of low air to the land */
    float sea_coupling;  /* to open sea */
    float ice_coupling;  /* to frozen sea */
    float barrier;       /* more to the land, for each kilometre */
    float heat_speed;    /* of the air that carries heat, over the wind's */
    float heat_spread;   /* by storms */
    float ground_share;  /* of the land's own temperature in the air on it */
    float coast_blur;    /* the weight of a coastal cell's sea against its land */

    /* Wind, in metres a second. Places and widths are degrees of latitude. */
    float belt_range;     /* within which the rain belt moves */
    float belt_pull;      /* of each degree of warmth on it */
    float belts_follow;   /* the share of its movement that the other belts make */
    float trades;         /* from the east */
    float westerlies;     /* at their strongest */
    float westerlies_at;  /* from the equator */
    float poleward_drift; /* in the westerlies */
    float inflow;         /* towards the rain belt */
    float inflow_width;   /* of that flow */
    float inflow_turning; /* by the spin */
    float deepest_low;    /* degrees of warmth, beyond which a low grows no deeper */
    float low_spread;     /* which smooths the lows */
    float low_wind;       /* for a degree across two cells */
    float friction;       /* against the Coriolis force at a pole */

    /* Currents. Heating is in Celsius a day. */
    float gyres;          /* metres a second for a step in the stream function */
    float current_heat;   /* for a metre a second down a degree across two cells */
    float current_reach;  /* the speed of the water's heat, over the current's */
    float sea_forgetting; /* the share of its extra warmth that the sea loses in a day */
    float sea_spread;     /* by eddies */
    float upwelling;      /* for the wind along a coast */
    float sinking_heat;   /* drawn into cold seas that lie between lands */
    float open_sinking;   /* the share of land that a band counts as having besides */
    float sinking_span;   /* degrees from freezing within which a sea is that cold */
    float shelter_rate;   /* at which air forgets the land or sea that it crossed */
    float shelter_spread; /* which mixes the two */
    float ice_chill;      /* how far frozen sea cools towards the land of its band */

    /* Rain. Each lift adds to the logarithm of the rate at which vapour falls. */
    float rain_rate;      /* the share that falls in a day, at 70% humidity */
    float rain_steepness; /* the lift of saturated air over dry */
    float vapour_growth;  /* of the air's capacity, for each degree */
    float evaporation;    /* the share of the air's thirst that the sea meets in a day */
    float recycling;      /* the share of its rain that land can give back */
    float thirst;         /* millimetres a day that it can, for each degree */
    float seepage;        /* millimetres a day from lakes and ground water */
    float soil_memory;    /* the share of last month's rain in that */
    float vapour_speed;   /* over the wind's */
    float vapour_spread;  /* by storms */
    float storm_mixing;   /* the share of that which the equator lacks */
    float blocking;       /* of both, by a kilometre of height */
    float gathering;      /* the share of converging air that brings its vapour */
    float wringing;       /* Celsius of capacity lost in a kilometre */
    float belt_lift;      /* in the rain belt */
    float belt_width;     /* of that */
    float storm_lift;     /* in the storm track */
    float storms_at;      /* from the equator */
    float storms_width;   /* of that */
    float low_lift;       /* for each degree of a heat low */
    float slope_lift;     /* for a metre a second up a kilometre across two cells */
    float warm_sea_lift;  /* for each degree of extra warmth in a tropical sea */
    float height_lift;    /* for each kilometre */
    float land_lift;      /* over land */
    float sun_lift;       /* more there, as the sun exceeds its mean */
    float summer_calm;    /* lost then outside the tropics, where storms die down */

    /* Relief's effect on the logarithm of the rain, for each kilometre. */
    float windward_rain; /* that the ground rises downwind */
    float lee_drought;   /* of a wall upwind */
    float upland_rain;   /* over the region's mean */
    float summit_rain;   /* over the nearby ground */
    float storm_wind;    /* metres a second from the west, added for storms near the poles */
} fitted;

#endif
