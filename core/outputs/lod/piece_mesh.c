/* Samples the field over a piece's layout. */
#include <stdlib.h>

#include "core/foundations/base/run.h"
#include "core/outputs/lod/bounds.h"
#include "core/outputs/lod/layout.h"
#include "core/outputs/mesh/mesh.h"
#include "core/outputs/mesh/store.h"

typedef struct piece_job {
    const planet_field *field;
    const planet_piece_spec *spec;
    planet_piece piece;
    chart chart;
    piece_layout layout;
    field_query query, edge_query;
    mesh_store store;          /* into a mesh with room for every sample */
    vec3 *positions, *normals; /* in planet space */
} piece_job;

static void blend_edge(const piece_job *job, const piece_sample *samples,
                       const direction_batch *points, field_values *values) {
    field_values edge;
    field_evaluate(job->field, &job->edge_query, points, &edge);
    for (size_t i = 0; i < points->count; i++) {
        /* From the edge's value, which must come through exactly. */
        float inside = 1 - samples[i].edge;
        values->elevation[i] = mix(edge.elevation[i], values->elevation[i], inside);
        values->ground.height[i] = mix(edge.ground.height[i], values->ground.height[i], inside);
        values->air.temperature[i] =
            mix(edge.air.temperature[i], values->air.temperature[i], inside);
        values->air.moisture[i] = mix(edge.air.moisture[i], values->air.moisture[i], inside);
        values->glow[i] = mix(edge.glow[i], values->glow[i], inside);
        for (int kind = 0; job->field->has_cover && kind < PLANET_COVER_COUNT; kind++)
            values->cover[kind][i] = mix(edge.cover[kind][i], values->cover[kind][i], inside);
        values->biome[i] = inside < 0.5F ? edge.biome[i] : values->biome[i];
        for (int channel = 0; channel < 3; channel++)
            values->color[i][channel] =
                (uint8_t)(mix(edge.color[i][channel], values->color[i][channel], inside) + 0.5F);
    }
}

static void gather_directions(const piece_sample *samples, size_t count, direction_batch *out) {
    for (size_t i = 0; i < count; i++)
        batch_set(out, i, samples[i].direction);
    batch_seal(out, count);
}

static planet_status sample_batch(void *data, size_t index) {
    const piece_job *job = data;
    size_t first = index * BATCH, count = min_size(BATCH, job->layout.sample_count - first);
    const piece_sample *samples = job->layout.samples + first;
    direction_batch points;
    field_values values;
    gather_directions(samples, count, &points);
    if (!job->spec->sea) {
        field_evaluate(job->field, &job->query, &points, &values);
        if (job->edge_query.spacing != job->query.spacing)
            blend_edge(job, samples, &points, &values);
        mesh_store_values(&job->store, first, count, &values);
    }
    for (size_t i = 0; i < count; i++)
        job->positions[first + i] = field_position(job->field, samples[i].direction,
                                                   job->spec->sea ? 0 : values.elevation[i]);
    return PLANET_OK;
}

static void patch_normals(const piece_job *job) {
    const piece_layout *layout = &job->layout;
    memset(job->normals, 0, layout->surface_count * sizeof(vec3));
    for (const uint32_t *corners = layout->indices;
         corners < layout->indices + 3 * layout->triangle_count; corners += 3) {
        vec3 first = job->positions[corners[0]],
             area = vec_cross(vec_sub(job->positions[corners[1]], first),
                              vec_sub(job->positions[corners[2]], first));
        for (int i = 0; i < 3; i++)
            job->normals[corners[i]] = vec_add(job->normals[corners[i]], area);
    }
    for (size_t i = layout->border_count; i < layout->surface_count; i++)
        job->normals[i] = vec_unit(job->normals[i]);
    /* Edges take the fixed stencil, which does not depend on the patch or its rows. */
    for (size_t first = 0; first < layout->border_count; first += BATCH) {
        direction_batch points;
        gather_directions(layout->samples + first, min_size(BATCH, layout->border_count - first),
                          &points);
        field_normals(job->field, &job->edge_query, &points, job->normals + first);
    }
}

static void find_normals(const piece_job *job) {
    int rows = job->piece.rows;
    if (job->spec->sea)
        return;
    if (job->piece.kind == PLANET_PIECE_PATCH)
        patch_normals(job);
    for (int row = 0; job->piece.kind == PLANET_PIECE_TILE && row <= rows && !run_is_cancelled();
         row++)
        for (int column = 0; column <= rows; column++)
            job->normals[row * (rows + 1) + column] =
                tile_normal(&job->piece, job->positions, column, row);
}

static double snap(double value, double step) {
    return step > 0 ? __builtin_rint(value / step) * step : value;
}

static vec3 snap_vector(vec3 value, double step) {
    return (vec3){snap(value.x, step), snap(value.y, step), snap(value.z, step)};
}

static planet_placement place(const piece_job *job) {
    planet_placement placed = {.lowest = INFINITY, .highest = -INFINITY};
    vec3 low = job->positions[0], high = low;
    for (size_t i = 0; i < job->layout.surface_count; i++) {
        double height =
            vec_dot(job->positions[i], job->layout.samples[i].direction) - job->field->radius;
        height =
            fabs(height) < 1e-14 * job->field->radius ? 0 : height; /* the sea, but for rounding */
        placed.lowest = min_d(placed.lowest, height);
        placed.highest = max_d(placed.highest, height);
        low = vec_min(low, job->positions[i]);
        high = vec_max(high, job->positions[i]);
    }
    bool exact = job->spec->precision == PLANET_PRECISION_FLOAT;
    if (exact && job->piece.kind == PLANET_PIECE_PATCH)
        return placed;
    int exponent;
    frexp(piece_angle(&job->piece) * job->field->radius, &exponent);
    placed.step = ldexp(1, exponent - (exact ? 21 : 14));
    placed.origin = snap_vector(vec_scale(vec_add(low, high), 0.5), placed.step);
    return placed;
}

static void finish_vertex(const piece_job *job, size_t source, vec3 position, planet_mesh *mesh,
                          size_t vertex) {
    const piece_sample *sample = &job->layout.samples[source];
    vec3 normal =
        job->spec->round_normals || job->spec->sea ? sample->direction : job->normals[source];
    mesh_set_vertex(mesh, vertex, position, normal);
    if (mesh->streams[PLANET_STREAM_UV])
        memcpy(mesh_uv(mesh, vertex), sample->uv, sizeof sample->uv);
    if (mesh->streams[PLANET_STREAM_TANGENT]) {
        float *tangent = (float *)mesh->streams[PLANET_STREAM_TANGENT] + 4 * vertex;
        vec_store(tangent, chart_tangent(&job->chart, normal));
        tangent[3] = 1;
    }
    if (mesh->streams[PLANET_STREAM_BLEND])
        mesh_store_blend(&job->store, vertex, vec_dot(sample->direction, job->normals[source]));
}

/* A skirt's vertices take the places of the ring's. */
static void finish_vertices(const piece_job *job, const planet_placement *placed,
                            planet_mesh *mesh) {
    const piece_layout *layout = &job->layout;
    mesh->vertex_count = planet_piece_vertices(&job->piece);
    double depth = tile_skirt_depth(job->field, &job->piece);
    for (size_t vertex = mesh->vertex_count; vertex-- > 0 && !run_is_cancelled_at(vertex);) {
        bool hem = vertex >= layout->surface_count;
        size_t source =
            hem ? tile_border_vertex(job->piece.rows, vertex - layout->surface_count) : vertex;
        vec3 position = job->positions[source];
        if (hem) {
            mesh_copy_vertex(mesh, source, vertex);
            position = vec_step(position, layout->samples[source].direction,
                                -min_d(depth, 0.5 * vec_length(position)));
        }
        finish_vertex(job, source, vec_sub(snap_vector(position, placed->step), placed->origin),
                      mesh, vertex);
    }
}

static field_query query_for(const piece_job *job, int rows) {
    double spacing = isnan(job->piece.spacing)
                         ? planet_piece_spacing(&job->piece, rows, job->field->radius)
                         : job->piece.spacing;
    return (field_query){field_spacing(job->field, spacing), job->piece.water, FIELD_COLOR};
}

static planet_status build(piece_job *job, const planet_runner *runner, planet_mesh *out,
                           planet_placement *placement) {
    bool tile = job->piece.kind == PLANET_PIECE_TILE;
    job->chart = chart_of(&job->piece);
    job->query = query_for(job, job->piece.rows);
    job->edge_query = query_for(job, tile ? job->piece.rows : job->piece.edge_rows);
    job->layout.indices = out->indices;
    mesh_store_init(&job->store, job->field, &job->spec->blend, out);
    if (tile)
        tile_lay_out(&job->piece, &job->layout);
    else
        patch_lay_out(&job->chart, &job->layout);
    if (run_is_cancelled())
        return PLANET_CANCELLED;
    planet_status status =
        planet_run(runner, divide_up(job->layout.sample_count, BATCH), sample_batch, job);
    if (status != PLANET_OK)
        return status;
    find_normals(job);
    if (run_is_cancelled())
        return PLANET_CANCELLED;
    *placement = place(job);
    finish_vertices(job, placement, out);
    return run_status();
}

planet_status planet_piece_mesh(const planet_field *field, const planet_piece_spec *spec,
                                const planet_runner *runner, planet_mesh *out,
                                planet_placement *placement) {
    *out = (planet_mesh){0};
    if (!piece_is_valid(&spec->piece) || spec->streams & PLANET_STREAM_BIT(CELL))
        return PLANET_INVALID;
    piece_job job = {.field = field, .spec = spec, .piece = spec->piece};
    job.piece.skirt &= !spec->sea;
    size_t room = planet_piece_vertices(&job.piece) + 4 * ((size_t)job.piece.rows + 1);
    planet_status status = mesh_allocate(
        out, room, planet_piece_triangles(&job.piece),
        (spec->sea ? 0 : spec->streams) | PLANET_STREAM_BIT(POSITION) | PLANET_STREAM_BIT(NORMAL));
    job.layout.samples = planet_alloc(room * sizeof *job.layout.samples);
    job.positions = planet_alloc(room * sizeof(vec3));
    job.normals = planet_alloc(room * sizeof(vec3));
    if (status == PLANET_OK)
        status = job.layout.samples && job.positions && job.normals
                     ? build(&job, runner, out, placement)
                     : PLANET_NO_MEMORY;
    free(job.layout.samples);
    free(job.positions);
    free(job.normals);
    return status;
}
