/* The settings table. Each setting is a flag and a PLANETD_* variable, and the flag wins. */
#ifndef SERVER_CONFIG_SETTINGS_H
#define SERVER_CONFIG_SETTINGS_H

#include "api/request/request.h"

typedef struct settings {
    const char *listen;
    int threads;
    planet_isa isa;
    int cache_mb, memory_mb;
    int max_queue, max_connections;
    double job_seconds;
    request_limits limits;
} settings;

/* The defaults, then the environment. Texts are borrowed, here and from flags. */
bool settings_load(settings *self, problem *why);

/* `flag` starts with "--". `value` is NULL if the command line ended first. */
bool settings_set_flag(settings *self, const char *flag, const char *value, problem *why);
bool settings_check(const settings *self, problem *why);
void settings_describe(text *out);

#endif
