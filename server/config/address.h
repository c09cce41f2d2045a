#ifndef SERVER_CONFIG_ADDRESS_H
#define SERVER_CONFIG_ADDRESS_H

#include "api/base/problem.h"

/* Both take the --listen setting and return a socket, or -1. */
int address_listen(const char *address, problem *why);
int address_connect(const char *address, problem *why);

/* HOST:PORT as bound, which tells the port that 0 was given. */
typedef struct address_text {
    char text[80];
} address_text;

address_text address_of(int socket);

#endif
