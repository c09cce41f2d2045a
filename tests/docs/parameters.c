/* Prints docs/parameters.md from the tables. Each row is stated once. */
#include <math.h>
#include <stdio.h>
#include <string.h>

#include "api/documents/defaults.h"
#include "api/routes/table.h"

enum { LATEST = PLANET_EDITION_LATEST };

#define TABLE_HEAD "\n\n| name | values | default | meaning |\n|---|---|---|---|\n"

static bool same(double a, double b) {
    return a == b || (isnan(a) && isnan(b));
}

static void print_value(const value_spec *spec, double value) {
    printf("%s", isnan(value) ? "" : value_spell(spec, value).text);
}

/* The latest edition's, then those of earlier editions that differ. */
static void print_default(const value_spec *spec, const double by_edition[LATEST + 1], int since) {
    print_value(spec, by_edition[LATEST]);
    for (int edition = since; edition < LATEST; edition++)
        if (!same(by_edition[edition], by_edition[LATEST]))
            printf(" (edition %d: %s)", edition,
                   isnan(by_edition[edition]) ? "none"
                                              : value_spell(spec, by_edition[edition]).text);
}

static void open_row(const value_spec *spec) {
    printf("| `%s` | %s | ", spec->name, value_is_scalar(spec) ? value_describe(spec).text : "");
}

static void print_since(int since) {
    if (since > 1)
        printf(" **Needs edition %d.**", since);
}

static void close_row(const value_spec *spec) {
    printf(" | %s", spec->help);
    print_since(spec->since);
    for (const newer_word *each = spec->newer_words; each && each->word; each++)
        printf(" **`%s` needs edition %d.**", each->word, each->since);
    printf(" |\n");
}

static double preset_default(param_id id, planet_preset preset, int edition) {
    const planet_recipe recipe = planet_edition_recipe(edition, preset);
    return recipe_get(&recipe, id);
}

static void print_recipe_row(param_id id) {
    const value_spec *spec = &params[id].spec;
    open_row(spec);
    printf("%s", id == PARAM_SEED ? "0" : "");
    if (value_is_scalar(spec) && id != PARAM_EDITION) {
        double by_edition[LATEST + 1];
        for (int edition = 1; edition <= LATEST; edition++)
            by_edition[edition] = preset_default(id, DEFAULT_PRESET, edition);
        print_default(spec, by_edition, value_since(spec, NAN));
        bool varies = false;
        for (planet_preset preset = 0; preset < PLANET_PRESET_COUNT && id != PARAM_PRESET;
             preset++) {
            double other = preset_default(id, preset, LATEST);
            varies |= other != by_edition[LATEST] && !isnan(other);
        }
        printf("%s", varies ? " †" : "");
    }
    close_row(spec);
}

/* A record's kinds: the values of its first member, or just one. */
static unsigned kinds_of(const record_type *type) {
    const char *const *words = type->members[0].spec.words;
    unsigned count = 1;
    while (words && words[count])
        count++;
    return (unsigned)((1ULL << count) - 1);
}

static void print_kinds(const record_type *type, unsigned kinds) {
    for (unsigned kind = 0; kinds >> kind; kind++)
        if (kinds >> kind & 1)
            printf("%s`%s`", kinds & ((1U << kind) - 1) ? ", " : "",
                   type->members[0].spec.words[kind]);
}

/* Those among `kinds` whose defaults are the same as this one's, in every edition. */
static unsigned kinds_alike(const record_type *type, const member *each, unsigned kinds,
                            unsigned kind) {
    for (unsigned other = 0; kinds >> other; other++)
        for (int edition = 1; edition <= LATEST; edition++)
            if (!same(member_default(type, each, other, edition),
                      member_default(type, each, kind, edition)))
                kinds &= ~(1U << other);
    return kinds;
}

static void print_member_default(const record_type *type, const member *each, unsigned kind) {
    double by_edition[LATEST + 1];
    for (int edition = 1; edition <= LATEST; edition++)
        by_edition[edition] = member_default(type, each, kind, edition);
    print_default(&each->spec, by_edition, value_since(&each->spec, NAN));
}

/* The commonest default comes first, and then the exceptions. */
static void print_member_defaults(const record_type *type, const member *each) {
    unsigned kinds = each->kinds & kinds_of(type), commonest = 0;
    for (unsigned kind = 0; kinds >> kind; kind++) {
        unsigned alike = kinds >> kind & 1 ? kinds_alike(type, each, kinds, kind) : 0;
        commonest = __builtin_popcount(alike) > __builtin_popcount(commonest) ? alike : commonest;
    }
    print_member_default(type, each, (unsigned)__builtin_ctz(commonest));
    for (unsigned rest = kinds & ~commonest, alike; rest; rest &= ~alike) {
        unsigned kind = (unsigned)__builtin_ctz(rest);
        alike = kinds_alike(type, each, rest, kind);
        printf("; ");
        print_kinds(type, alike);
        printf(": %s", isnan(member_default(type, each, kind, LATEST)) ? "none" : "");
        print_member_default(type, each, kind);
    }
}

/* A table for each set of kinds that shares members. */
static void print_record(const char *title, const record_type *type) {
    const member *end = type->members + type->count;
    unsigned all = kinds_of(type);
    printf("\n## %s", title);
    for (const member *first = type->members; first < end; first++) {
        unsigned kinds = first->kinds & all;
        const member *earlier = type->members;
        while ((earlier->kinds & all) != kinds)
            earlier++;
        if (earlier < first)
            continue;
        if (kinds != all) {
            printf("\n### With `%s` ", type->members[0].spec.name);
            print_kinds(type, kinds);
        }
        printf(TABLE_HEAD);
        for (const member *each = first; each < end; each++) {
            if ((each->kinds & all) != kinds)
                continue;
            open_row(&each->spec);
            if (each > type->members)
                print_member_defaults(type, each);
            else if (type == &stroke_record)
                print_value(&each->spec, 0);
            close_row(&each->spec);
        }
    }
}

/* An option goes by its group and name, since names repeat between groups. */
static void print_options_of(const route *resource) {
    const char *group = NULL;
    for (param_id first = PARAM_RECIPE_END; first < PARAM_COUNT; first++) {
        param_id earlier = PARAM_RECIPE_END;
        while (earlier < first && !(route_takes(resource, earlier) &&
                                    strcmp(params[earlier].group, params[first].group) == 0))
            earlier++;
        if (earlier < first || !route_takes(resource, first))
            continue;
        printf("%s**%s**", group ? "; " : "", params[first].group);
        group = params[first].group;
        for (param_id id = first; id < PARAM_COUNT; id++)
            if (route_takes(resource, id) && strcmp(params[id].group, group) == 0)
                printf(" `%s`", params[id].spec.name);
    }
}

static void print_routes(void) {
    printf("\n## Options\n\nThe tables below describe these, group by group.\n\n| resource | "
           "options |\n|---|---|\n");
    for (const route *each = routes; each->pattern; each++) {
        printf("%s`%s`",
               each > routes && each[-1].options == each->options &&
                       each[-1].fieldless == each->fieldless
                   ? ", "
                   : "| ",
               each->pattern);
        print_since(each->since);
        if (each[1].options == each->options && each[1].fieldless == each->fieldless)
            continue;
        printf(" | ");
        print_options_of(each);
        if (each->fieldless)
            printf("%sof the recipe, only", *each->options == PARAM_COUNT ? "" : "; ");
        for (const param_id *id = each->fieldless; id && *id != PARAM_COUNT; id++)
            printf(" `%s`", params[*id].spec.name);
        printf(" |\n");
    }
}

static void print_options(void) {
    for (param_id first = PARAM_RECIPE_END; first < PARAM_COUNT; first++) {
        param_id earlier = PARAM_RECIPE_END;
        while (strcmp(params[earlier].group, params[first].group) != 0)
            earlier++;
        if (earlier < first)
            continue;
        printf("\n### %s" TABLE_HEAD, params[first].group);
        for (param_id id = first; id < PARAM_COUNT; id++) {
            const value_spec *spec = &params[id].spec;
            if (strcmp(params[id].group, params[first].group) != 0)
                continue;
            open_row(spec);
            bool has_default = value_is_scalar(spec) && value_is_allowed(spec, spec->initial);
            print_value(spec, has_default ? spec->initial : NAN);
            close_row(spec);
        }
    }
}

int main(void) {
    printf("# Parameters\n\n`make docs` writes this page from the tables in `api/`. Defaults are "
           "edition %d's, with an earlier\nedition's in brackets where it differs.\n\n## "
           "Presets\n\n| name | planet |\n|---|---|\n",
           LATEST);
    for (planet_preset preset = 0; preset < PLANET_PRESET_COUNT; preset++) {
        printf("| `%s` | %s", planet_preset_names[preset],
               planet_edition_preset_description(LATEST, preset));
        print_since(value_since(&params[PARAM_PRESET].spec, preset));
        printf(" |\n");
    }
    printf("\n## Recipe\n\nA default marked † is that of `%s`; other presets differ." TABLE_HEAD,
           planet_preset_names[DEFAULT_PRESET]);
    for (param_id id = 0; id < PARAM_RECIPE_END; id++)
        print_recipe_row(id);
    print_record("A layer", &layer_record);
    print_record("A layer's mask", &mask_record);
    print_record("A stroke", &stroke_record);
    print_record("A palette", &palette_record);
    print_routes();
    print_options();
    return 0;
}
