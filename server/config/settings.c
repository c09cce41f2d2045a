#include "server/config/settings.h"

#include <ctype.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "api/base/words.h"
#include "server/config/machine.h"
#include "server/store/store.h"

#define PREFIX "PLANETD_"
#define AT(member) offsetof(settings, member)

/* The default is worked out by `defaults`, and the help says how. */
#define BY_MACHINE NAN

static const char *const log_formats[] = {"off", "plain", "json", NULL};

// clang-format off
static const value_spec table[] = {
    {"listen", .kind = VALUE_OTHER, AT(listen), 0, 0, NULL, BY_MACHINE,
        "HOST:PORT, [IPV6]:PORT, or :PORT for every address (127.0.0.1:8080)"},
    {"threads", .kind = VALUE_WHOLE, AT(threads), 1, 1024, NULL, BY_MACHINE,
        "Workers for one job (the cores allowed)"},
    {"isa", .kind = VALUE_KEYWORD, AT(isa), 0, 0, planet_isa_names, BY_MACHINE,
        "scalar, sse2, avx2, avx512 or neon; all give the same planets (the best there is)"},
    {"cache_mb", .kind = VALUE_WHOLE, AT(cache_mb), 0, 1 << 24, NULL, BY_MACHINE,
        "Memory for replies; one over an eighth of it is not kept (1/8 of memory, up to 1024)"},
    {"cache_dir", .kind = VALUE_OTHER, AT(cache_dir), 0, 0, NULL, BY_MACHINE,
        "A folder that keeps replies across restarts (none)"},
    {"cache_dir_mb", .kind = VALUE_WHOLE, AT(cache_dir_mb), 1, 1 << 30, NULL, 4096,
        "Space for that folder; a reply over an eighth of it is not kept"},
    {"store", .kind = VALUE_OTHER, AT(store), 0, 0, NULL, BY_MACHINE,
        "A folder or a postgresql:// URL that keeps saved recipes (none)"},
    {"store_mb", .kind = VALUE_WHOLE, AT(store_mb), 1, 1 << 30, NULL, 1024,
        "Space for saved recipes; when it is full, saving is refused and nothing is removed"},
    {"saving", .kind = VALUE_SWITCH, AT(saving), 0, 0, NULL, true,
        "false serves what is in the store, and adds nothing"},
    {"memory_mb", .kind = VALUE_WHOLE, AT(memory_mb), 32, 1 << 24, NULL, BY_MACHINE,
        "Memory for jobs, worlds, requests and connections (half of memory)"},
    {"job_seconds", .kind = VALUE_REAL, AT(job_seconds), 0.001, 86400, NULL, 120,
        "Time for a job, queueing included"},
    {"small_seconds", .kind = VALUE_REAL, AT(small_seconds), 0.001, 86400, NULL, 0.1,
        "Processor time after which a small job gives way to the other small ones"},
    {"request_seconds", .kind = VALUE_REAL, AT(request_seconds), 0.1, 86400, NULL, 30,
        "Time for a client to send a request"},
    {"min_send_kb", .kind = VALUE_WHOLE, AT(min_send_kb), 0, 1 << 20, NULL, 16,
        "A client that reads fewer KB a second than this is dropped; 0 for no limit"},
    {"max_queue", .kind = VALUE_WHOLE, AT(max_queue), 1, 1 << 20, NULL, 64,
        "Large jobs that may wait; 32 times as many small ones may"},
    {"max_connections", .kind = VALUE_WHOLE, AT(max_connections), 1, 1 << 20, NULL, 4096,
        "Open connections; at most 3.2 for each MB of --memory-mb"},
    {"max_vertices", .kind = VALUE_WHOLE, AT(limits.max_vertices), 1, 50e6, NULL, 12e6,
        "Vertices in a mesh"},
    {"max_pixels", .kind = VALUE_WHOLE, AT(limits.max_pixels), 1, 2e9, NULL, 16384 * 16384,
        "Pixels in an image"},
    {"max_points", .kind = VALUE_WHOLE, AT(limits.max_points), 1, 400000, NULL, 250000,
        "Points in one query"},
    {"max_body_mb", .kind = VALUE_WHOLE, AT(limits.max_body_mb), 1, 1024, NULL, 32,
        "Size of a request's body, after inflating"},
    {"log", .kind = VALUE_KEYWORD, AT(log), 0, 0, log_formats, LOG_OFF,
        "Access log on standard output: off, plain or json"},
    {"cors_origins", .kind = VALUE_OTHER, AT(cors_origins), 0, 0, NULL, BY_MACHINE,
        "Web origins that may read replies, with commas between; or none (*)"},
    {"path_prefix", .kind = VALUE_OTHER, AT(path_prefix), 0, 0, NULL, BY_MACHINE,
        "A path such as /planets, for a proxy that does not strip it (none)"},
    {"public_url", .kind = VALUE_OTHER, AT(public_url), 0, 0, NULL, BY_MACHINE,
        "The address in TileJSON and styles, such as https://example.com/planets (the request's Host)"},
};
// clang-format on

static settings defaults(void) {
    double memory = machine_memory_mb();
    settings self = {.listen = "127.0.0.1:8080",
                     .cors_origins = "*",
                     .path_prefix = "",
                     .threads = machine_cores(),
                     .isa = planet_isa_best(),
                     .cache_mb = (int)fmin(memory / 8, 1024),
                     .memory_mb = (int)fmax(memory / 2, 32)};
    for (size_t i = 0; i < COUNT_OF(table); i++)
        if (!isnan(table[i].initial))
            value_set(&table[i], &self, table[i].initial);
    return self;
}

typedef struct setting_name {
    char text[48];
} setting_name;

static setting_name spell(const value_spec *spec, bool variable) {
    setting_name name;
    snprintf(name.text, sizeof name.text, "%s%s", variable ? PREFIX : "--", spec->name);
    for (char *letter = name.text; *letter; letter++)
        *letter = (char)(variable ? toupper(*letter) : *letter == '_' ? '-' : *letter);
    return name;
}

static bool set(settings *self, const value_spec *spec, const char *label, const char *value,
                problem *why) {
    double number;
    if (spec->kind == VALUE_OTHER)
        memcpy((char *)self + spec->offset, &value, sizeof value);
    else if (value_parse(spec, label, (raw_value){.text = value}, &number, why))
        value_set(spec, self, number);
    else
        return false;
    return true;
}

/* Only near misses: Kubernetes sets PLANETD_PORT and the like for a service of that name. */
static bool check_variable(const char *entry, problem *why) {
    char typed[48];
    if (sscanf(entry, PREFIX "%47[A-Za-z0-9_-]", typed) != 1)
        return true;
    const value_spec *meant = table;
    suggestion best = {.typed = typed};
    for (const value_spec *spec = table; spec < table + COUNT_OF(table); spec++) {
        if (strcmp(typed, spell(spec, true).text + strlen(PREFIX)) == 0)
            return true;
        suggestion_consider(&best, spec->name);
        meant = best.nearest == spec->name ? spec : meant;
    }
    size_t size = strlen(typed);
    bool misspelt = best.nearest && best.distance <= 1 + size / 8 &&
                    size + 2 >= strlen(best.nearest) && size <= strlen(best.nearest) + 2;
    return !misspelt ||
           refuse(why, STATUS_BAD_REQUEST, NULL, PREFIX "%s is not a setting. Did you mean %s?",
                  typed, spell(meant, true).text);
}

bool settings_load(settings *self, problem *why) {
    *self = defaults();
    for (char **entry = environ; *entry; entry++)
        if (!check_variable(*entry, why))
            return false;
    for (size_t i = 0; i < COUNT_OF(table); i++) {
        const setting_name name = spell(&table[i], true);
        const char *value = getenv(name.text);
        if (value && *value && !set(self, &table[i], name.text, value, why))
            return false;
    }
    return true;
}

excerpt settings_quote(const char *word) {
    excerpt shown = excerpt_of(word);
    size_t safe = strcspn(shown.text, ":=");
    if (shown.text[safe] && strpbrk(word, "@/="))
        snprintf(shown.text + safe, sizeof shown.text - safe, "...");
    return shown;
}

bool settings_set_flag(settings *self, const char *flag, const char *value, problem *why) {
    setting_name names[COUNT_OF(table)];
    suggestion best = {.typed = flag};
    for (size_t i = 0; i < COUNT_OF(table); i++) {
        names[i] = spell(&table[i], false);
        if (word_matches(flag + 2, strlen(flag + 2), table[i].name))
            return value
                       ? set(self, &table[i], names[i].text, value, why)
                       : refuse(why, STATUS_BAD_REQUEST, NULL, "%s needs a value.", names[i].text);
        suggestion_consider(&best, names[i].text);
    }
    return refuse(why, STATUS_BAD_REQUEST, NULL, "\"%s\" is not a flag.%s See planetd --help.",
                  settings_quote(flag).text, suggestion_hint(&best).text);
}

const char *settings_next_origin(const char **list, size_t *size) {
    const char *origin = *list + strspn(*list, ", ");
    *size = strcspn(origin, ", ");
    *list = origin + *size;
    *size -= *size > 0 && origin[*size - 1] == '/';
    return *origin ? origin : NULL;
}

static bool check_origins(const char *list, problem *why) {
    if (strcmp(list, "*") == 0 || strcasecmp(list, "none") == 0)
        return true;
    size_t size;
    for (const char *origin; (origin = settings_next_origin(&list, &size));) {
        const char *host = memmem(origin, size, "://", 3);
        if (!host || host + 3 + strcspn(host + 3, "/*, ") != origin + size)
            return refuse(why, STATUS_BAD_REQUEST, NULL,
                          "--cors-origins: \"%.*s\" is not an origin such as https://example.com. "
                          "Give origins, or * or none alone.",
                          (int)size, origin);
    }
    return true;
}

bool settings_has_store(const settings *self) {
    return self->store && *self->store && strcasecmp(self->store, "none") != 0;
}

bool settings_check(const settings *self, problem *why) {
    if (!check_origins(self->cors_origins, why) ||
        (settings_has_store(self) && !store_check_address(self->store, why)))
        return false;
    if (self->path_prefix[strcspn(self->path_prefix, "?#: ")])
        return refuse(why, STATUS_BAD_REQUEST, NULL,
                      "--path-prefix: \"%s\" is not a path such as /planets.",
                      excerpt_of(self->path_prefix).text);
    if (self->public_url && !site_url_is_valid(self->public_url))
        return refuse(why, STATUS_BAD_REQUEST, NULL,
                      "--public-url: \"%s\" is not an address such as https://example.com/planets.",
                      excerpt_of(self->public_url).text);
    return planet_isa_available(self->isa) ||
           refuse(why, STATUS_BAD_REQUEST, NULL,
                  "--isa: this processor has no %s. The best it has is %s.",
                  planet_isa_names[self->isa], planet_isa_names[planet_isa_best()]);
}

void settings_describe(text *out) {
    for (size_t i = 0; i < COUNT_OF(table); i++) {
        text_printf(out, "  %-18s %s", spell(&table[i], false).text, table[i].help);
        if (!isnan(table[i].initial))
            text_printf(out, " (%s)", value_spell(&table[i], table[i].initial).text);
        text_add_byte(out, '\n');
    }
}
