/* Earth's measures, for the parts that model a planet of its size. Each is exact as a float. */
#ifndef CORE_FOUNDATIONS_BASE_EARTH_H
#define CORE_FOUNDATIONS_BASE_EARTH_H

#define EARTH_RADIUS 6371000.0F /* metres */
#define EARTH_LAPSE 6.0F        /* Celsius lost in a kilometre of height */
#define SECONDS_A_YEAR 3.156e7F

#endif
