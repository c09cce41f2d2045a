/* Bytes that replies share, kept in the world cache. */
#ifndef SERVER_SERVICE_MEMO_H
#define SERVER_SERVICE_MEMO_H

#include "server/service/worlds.h"

memo worlds_memo(cache *worlds);

#endif
