/* sites.json */
#include <stdlib.h>

#include "api/base/json.h"
#include "api/routes/table.h"
#include "api/routes/vectors.h"

request_cost sites_cost(const request *self) {
    return (request_cost){.samples = 5e5 + 1e3 * self->options.count,
                          .lone_points = 6.0 * self->options.count,
                          .bytes = 600.0 * self->options.count + 3e6};
}

static void write_site(const planet_site *site, text *out) {
    json_open(out, NULL, '{');
    json_whole(out, "id", site->id);
    write_lat_lon(out, site->up);
    write_vector(out, "position", site->sample.position, 15);
    write_vector(out, "up", site->up, 15);
    json_rounded(out, "height", site->sample.height, 10);
    json_rounded(out, "slope", site->sample.slope, 6);
    json_string(out, "biome", planet_biomes[site->sample.biome].name);
    json_raw(out, "coastal", site->coastal ? "true" : "false");
    json_raw(out, "fresh_water", site->fresh_water ? "true" : "false");
    json_close(out, '}');
}

planet_status sites_render(const render_context *context, body *out) {
    size_t wanted = (size_t)context->request->options.count, found = 0;
    planet_site *sites = malloc(wanted * sizeof *sites);
    planet_status status =
        sites ? planet_sites_find(context->field, wanted, context->request->options.spacing,
                                  context->runner, sites, &found)
              : PLANET_NO_MEMORY;
    text json = {0};
    text_add(&json, "{\"sites\":[");
    for (size_t i = 0; i < found; i++)
        write_site(&sites[i], &json);
    text_add(&json, "]}\n");
    body_adopt_text(out, &json);
    free(sites);
    return status;
}
