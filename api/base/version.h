#ifndef API_BASE_VERSION_H
#define API_BASE_VERSION_H

#define PLANETD_VERSION "0.1.0"

#endif
