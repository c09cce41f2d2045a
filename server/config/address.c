#include "server/config/address.h"

#include <errno.h>
#include <netdb.h>
#include <netinet/in.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/time.h>
#include <unistd.h>

static bool resolve(const char *address, bool listening, struct addrinfo **out, problem *why) {
    const char *colon = strrchr(address, ':'), *port = colon ? colon + 1 : address;
    size_t digits = strspn(port, "0123456789"), size = colon ? (size_t)(colon - address) : 0;
    bool bracketed = size >= 2 && address[0] == '[' && address[size - 1] == ']';
    char host[256];
    snprintf(host, sizeof host, "%.*s", (int)size - 2 * bracketed, address + bracketed);
    if (digits == 0 || digits > 5 || port[digits] || strtol(port, NULL, 10) > 65535 ||
        (!bracketed && strchr(host, ':')))
        return refuse(
            why, STATUS_BAD_REQUEST, NULL,
            "--listen: \"%s\" is not an address. Write it as 127.0.0.1:8080, [::1]:8080 or :8080.",
            excerpt_of(address).text);
    /* A port alone stays on loopback. */
    const char *name = !colon ? "127.0.0.1" : *host ? host : NULL;
    const struct addrinfo hints = {.ai_flags = AI_NUMERICSERV | (listening ? AI_PASSIVE : 0),
                                   .ai_socktype = SOCK_STREAM};
    int code = getaddrinfo(name, port, &hints, out);
    return code == 0 || refuse(why, STATUS_BAD_REQUEST, NULL, "--listen: \"%s\": %s.",
                               excerpt_of(host).text, gai_strerror(code));
}

static bool start_listening(int socket, const struct addrinfo *place) {
    setsockopt(socket, SOL_SOCKET, SO_REUSEADDR, &(int){1}, sizeof(int));
    if (place->ai_family == AF_INET6)
        setsockopt(socket, IPPROTO_IPV6, IPV6_V6ONLY, &(int){0}, sizeof(int));
    return bind(socket, place->ai_addr, place->ai_addrlen) == 0 && listen(socket, SOMAXCONN) == 0;
}

static bool start_talking(int socket, const struct addrinfo *place) {
    const struct timeval patience = {.tv_sec = 3};
    setsockopt(socket, SOL_SOCKET, SO_SNDTIMEO, &patience, sizeof patience);
    setsockopt(socket, SOL_SOCKET, SO_RCVTIMEO, &patience, sizeof patience);
    return connect(socket, place->ai_addr, place->ai_addrlen) == 0;
}

static int open_socket(const char *address, bool listening, problem *why) {
    struct addrinfo *places = NULL;
    if (!resolve(address, listening, &places, why))
        return -1;
    /* IPv6's wildcard covers IPv4 too. For a name, more clients reach its IPv4 address. */
    const int families[] = {*address == ':' ? AF_INET6 : AF_INET,
                            *address == ':' ? AF_INET : AF_INET6};
    int opened = -1, failure = EAFNOSUPPORT;
    for (size_t i = 0; i < COUNT_OF(families); i++)
        for (const struct addrinfo *place = places; place && opened < 0 && failure != EADDRINUSE;
             place = place->ai_next) {
            if (place->ai_family != families[i])
                continue;
            opened = socket(place->ai_family, SOCK_STREAM | SOCK_CLOEXEC, 0);
            if (opened >= 0 && !(listening ? start_listening : start_talking)(opened, place)) {
                failure = errno;
                close(opened);
                opened = -1;
            }
        }
    freeaddrinfo(places);
    if (opened < 0)
        refuse(why, STATUS_UNAVAILABLE, NULL, "Cannot %s %s (--listen): %s.",
               listening ? "listen on" : "connect to", excerpt_of(address).text, strerror(failure));
    return opened;
}

int address_listen(const char *address, problem *why) {
    return open_socket(address, true, why);
}
int address_connect(const char *address, problem *why) {
    return open_socket(address, false, why);
}

address_text address_of(int socket) {
    struct sockaddr_storage bound = {0};
    socklen_t size = sizeof bound;
    char host[64] = "?", port[8] = "?";
    if (getsockname(socket, (struct sockaddr *)&bound, &size) == 0)
        getnameinfo((struct sockaddr *)&bound, size, host, sizeof host, port, sizeof port,
                    NI_NUMERICHOST | NI_NUMERICSERV);
    address_text out;
    snprintf(out.text, sizeof out.text, bound.ss_family == AF_INET6 ? "[%s]:%s" : "%s:%s", host,
             port);
    return out;
}
