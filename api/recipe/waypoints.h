/* The `path` of a road or a canal. The stroke owns what is read into it. */
#ifndef API_RECIPE_WAYPOINTS_H
#define API_RECIPE_WAYPOINTS_H

#include "api/recipe/pack.h"
#include "api/recipe/reader.h"
#include "core/planet.h"

bool waypoints_read(const cJSON *list, const char *path, planet_stroke *out, problem *why);

/* As a member of an open JSON object. */
void waypoints_write(const planet_stroke *way, text *out);

void waypoints_pack(const planet_stroke *way, text *out);
bool waypoints_unpack(unpacker *from, planet_stroke *out, problem *why);

#endif
