/* The settings table. Each setting is a flag and a PLANETD_* variable, and the flag wins. */
#ifndef SERVER_CONFIG_SETTINGS_H
#define SERVER_CONFIG_SETTINGS_H

#include "api/request/request.h"

typedef enum log_format { LOG_OFF, LOG_PLAIN, LOG_JSON } log_format;

typedef struct settings {
    const char *listen;
    const char *cache_dir, *public_url, *store; /* may be NULL */
    const char *cors_origins, *path_prefix;
    log_format log;
    int threads;
    planet_isa isa;
    int cache_mb, cache_dir_mb, memory_mb, store_mb;
    bool saving;
    int min_send_kb;
    int max_queue, max_connections;
    double job_seconds, small_seconds, request_seconds;
    request_limits limits;
} settings;

/* The defaults, then the environment. Texts are borrowed, here and from flags. */
bool settings_load(settings *self, problem *why);

/* `flag` starts with "--". `value` is NULL if the command line ended first. */
bool settings_set_flag(settings *self, const char *flag, const char *value, problem *why);
bool settings_check(const settings *self, problem *why);
bool settings_has_store(const settings *self);
void settings_describe(text *out);

/* A word of the command line, for a message: it is cut short where a password could follow. */
excerpt settings_quote(const char *word);

/* Steps through cors_origins, leaving off any final slash. NULL at the end. */
const char *settings_next_origin(const char **list, size_t *size);

#endif
