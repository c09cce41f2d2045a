#ifndef API_BASE_VERSION_H
#define API_BASE_VERSION_H

#define PLANETD_VERSION "1.0.0"

#endif
