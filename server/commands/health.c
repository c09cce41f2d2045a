/* Asks the daemon at --listen whether it is alive, for images that have no HTTP client. */
#include <stdio.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

#include "server/commands/commands.h"
#include "server/config/address.h"

bool command_health(const command_line *line, problem *why) {
    static const char question[] = "GET /healthz HTTP/1.0\r\n\r\n";
    int socket = address_connect(line->settings.listen, why);
    if (socket < 0)
        return false;
    char answer[sizeof "HTTP/1.1 200"] = "";
    bool healthy = send(socket, question, sizeof question - 1, MSG_NOSIGNAL) > 0 &&
                   recv(socket, answer, sizeof answer - 1, MSG_WAITALL) > 0 &&
                   strstr(answer, " 200");
    close(socket);
    if (healthy)
        puts("ok");
    return healthy || refuse(why, STATUS_UNAVAILABLE, NULL, "%s did not answer /healthz with 200.",
                             line->settings.listen);
}
