/* Each command fills in `why` when it returns false. */
#ifndef SERVER_COMMANDS_COMMANDS_H
#define SERVER_COMMANDS_COMMANDS_H

#include "server/config/settings.h"

typedef struct command_line {
    settings settings;

    const char *target, *body, *output; /* for get; the first is copy's source too */
} command_line;

bool command_serve(const command_line *line, problem *why);
bool command_get(const command_line *line, problem *why);
bool command_copy(const command_line *line, problem *why);
bool command_health(const command_line *line, problem *why);

#endif
