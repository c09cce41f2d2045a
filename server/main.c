/* Reads the command line and runs the command. Exits 2 for a wrong line, 1 for any
 * other failure. */
#include <malloc.h>
#include <stdio.h>
#include <string.h>

#include "api/base/version.h"
#include "api/formats/gltf_mesh.h"
#include "server/commands/commands.h"

static bool print_help(const command_line *line, problem *why) {
    (void)line;
    text help = {0};
    text_add(
        &help,
        "planetd generates planets, over HTTP or into files.\n\n"
        "Usage:\n"
        "  planetd [SETTINGS]                             serve\n"
        "  planetd get RESOURCE [--body FILE] [-o FILE]   answer one request, with no socket\n"
        "  planetd copy STORE --store STORE               add one store's recipes to another\n"
        "  planetd health                                 exit 0 if the daemon at --listen is "
        "alive\n"
        "  planetd --help | --version\n\n"
        "Example:\n"
        "  planetd get '/v2/planet.glb?seed=42' -o planet.glb\n\n"
        "Settings (defaults in brackets; PLANETD_CACHE_MB=64 is the same as --cache-mb 64):\n");
    settings_describe(&help);
    bool printed = help.failed ? refuse_no_memory(why) : fputs(help.data, stdout) >= 0;
    text_free(&help);
    return printed;
}

static bool print_version(const command_line *line, problem *why) {
    (void)line;
    (void)why;
    return puts("planetd " PLANETD_VERSION) >= 0;
}

typedef bool (*command)(const command_line *line, problem *why);

static command command_named(const char *name) {
    static const struct {
        const char *name;
        command run;
    } commands[] = {{"serve", command_serve},   {"get", command_get},        {"copy", command_copy},
                    {"health", command_health}, {"help", print_help},        {"--help", print_help},
                    {"-h", print_help},         {"--version", print_version}};
    for (size_t i = 0; i < COUNT_OF(commands); i++)
        if (strcmp(name, commands[i].name) == 0)
            return commands[i].run;
    return NULL;
}

static bool read_flag(command_line *line, const char *flag, const char *value, problem *why) {
    bool output = strcmp(flag, "-o") == 0 || strcmp(flag, "--output") == 0;
    if (!output && strcmp(flag, "--body") != 0)
        return settings_set_flag(&line->settings, flag, value, why);
    *(output ? &line->output : &line->body) = value;
    return value || refuse(why, STATUS_BAD_REQUEST, NULL, "%s needs a file.", flag);
}

static bool read_word(command_line *line, command *chosen, const char *word, problem *why) {
    if ((*chosen == command_get || *chosen == command_copy) && !line->target) {
        line->target = word;
        return true;
    }
    *chosen = *chosen ? NULL : command_named(word);
    return *chosen ||
           refuse(why, STATUS_BAD_REQUEST, NULL, "\"%s\" was not expected. See planetd --help.",
                  settings_quote(word).text);
}

/* NULL for a wrong line. */
static command read_line(char **words, command_line *line, problem *why) {
    for (char **word = words; *word; word++)
        if (**word == '-' && command_named(*word))
            return command_named(*word);
    command chosen = NULL;
    bool read = settings_load(&line->settings, why);
    while (read && *words) {
        char *word = *words++, *value = strchr(word, '=');
        if (word[0] != '-' || !word[1]) {
            read = read_word(line, &chosen, word, why);
            continue;
        }
        if (value)
            *value++ = 0;
        else if (*words)
            value = *words++;
        read = read_flag(line, word, value, why);
    }
    if (read && chosen != command_get && (line->body || line->output))
        read = refuse(why, STATUS_BAD_REQUEST, NULL, "--body and -o go with planetd get.");
    if (!read || !settings_check(&line->settings, why))
        return NULL;
    return chosen ? chosen : command_serve;
}

int main(int count, char **words) {
#ifdef M_MMAP_THRESHOLD
    /* Large blocks go back to the system when freed; small ones are reused without page faults. */
    mallopt(M_MMAP_THRESHOLD, 2 << 20);
    mallopt(M_TRIM_THRESHOLD, 8 << 20);
    /* Fast bins would be swept on every request. */
    mallopt(M_MXFAST, 0);
#endif
    gltf_mesh_setup();
    command_line line = {0};
    problem why = {0};
    command chosen = read_line(words + (count > 0), &line, &why);
    if (chosen && chosen(&line, &why))
        return 0;
    fprintf(stderr, "planetd: %s\n", why.detail);
    return chosen ? 1 : 2;
}
