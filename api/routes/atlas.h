/* What planet.json and style.json take from the atlas. */
#ifndef API_ROUTES_ATLAS_H
#define API_ROUTES_ATLAS_H

#include "api/routes/table.h"

/* Of surveying the planet, which the summary and the board do too. */
#define SURVEY_SAMPLES 3e5
#define SURVEY_BYTES 3e7

void write_summary(const planet_summary *summary, text *out);

/* A style's sources of labels, and its layers of them. `planet` is the URL that
 * resources follow. */
void write_label_sources(const text *planet, text *out);
void write_label_layers(text *out);

#endif
