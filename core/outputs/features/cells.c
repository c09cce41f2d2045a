/* Regions for gameplay, as data and as a mesh. */
#include "core/outputs/features/cells.h"

#include <stdlib.h>

#include "core/foundations/base/random.h"
#include "core/outputs/mesh/mesh.h"

typedef struct cells_job {
    const planet_field *field;
    const voronoi *regions;
    double spacing;
    cap_index index;
    planet_cell *cells;
    size_t count;
} cells_job;

static planet_status outline_batch(void *data, size_t index) {
    const cells_job *job = data;
    size_t first = index * BATCH, count = min_size(BATCH, job->regions->count - first);
    direction_batch centres;
    cap_list lists[BATCH];
    for (size_t i = 0; i < count; i++)
        batch_set(&centres, i, job->regions->centres[first + i]);
    batch_seal(&centres, count);
    cap_index_find(&job->index, &centres, lists);
    for (size_t i = 0; i < count; i++) {
        planet_cell *cell = &job->cells[first + i];
        voronoi_outline(job->regions, (uint32_t)(first + i), lists[i], cell);
        cell->area *= job->field->radius * job->field->radius;
    }
    return PLANET_OK;
}

planet_status cells_lay_out(const planet_field *field, planet_lattice lattice, int count,
                            const planet_runner *runner, planet_cell **cells, size_t *made) {
    voronoi own = {0};
    cells_job job = {.field = field, .regions = field->regions};
    planet_status status = PLANET_OK;
    if (!job.regions) {
        if (count < PLANET_CELLS_MIN || count > PLANET_COUNT_MAX)
            return PLANET_INVALID;
        status = voronoi_init(&own, lattice, count, seed_named(field->seed, "cells"));
        job.regions = &own;
    }
    if (status == PLANET_OK)
        status = voronoi_index(job.regions, 2 * VORONOI_REACH, field->kernel, &job.index);
    if (status == PLANET_OK) {
        *cells = job.cells = planet_alloc(job.regions->count * sizeof *job.cells);
        status = job.cells
                     ? planet_run(runner, divide_up(job.regions->count, BATCH), outline_batch, &job)
                     : PLANET_NO_MEMORY;
    }
    *made = status == PLANET_OK ? job.regions->count : 0;
    cap_index_release(&job.index);
    free(own.centres);
    return status;
}

static planet_status sample_batch(void *data, size_t index) {
    const cells_job *job = data;
    planet_cell *cells = job->cells + index * BATCH;
    size_t count = min_size(BATCH, job->count - index * BATCH);
    vec3 centres[BATCH] = {0};
    planet_sample samples[BATCH];
    for (size_t i = 0; i < count; i++)
        centres[i] = cells[i].centre;
    planet_status status =
        planet_sample_points(job->field, centres, count, job->spacing, NULL, samples);
    for (size_t i = 0; status == PLANET_OK && i < count; i++) {
        cells[i].sample = samples[i];
        cells[i].sea = samples[i].water > 0 &&
                       samples[i].height + samples[i].water <= 1e-6 * job->field->relief;
    }
    return status;
}

planet_status planet_cells_create(const planet_field *field, planet_lattice lattice, int count,
                                  double spacing, const planet_runner *runner, planet_cell **cells,
                                  size_t *made) {
    *cells = NULL;
    *made = 0;
    if (isnan(spacing))
        return PLANET_INVALID;
    cells_job job = {.field = field, .spacing = spacing};
    planet_status status = cells_lay_out(field, lattice, count, runner, cells, &job.count);
    job.cells = *cells;
    if (status == PLANET_OK)
        status = planet_run(runner, divide_up(job.count, BATCH), sample_batch, &job);
    *made = status == PLANET_OK ? job.count : 0;
    return status;
}

typedef struct cell_mesher {
    const planet_cell *cells;
    double radius;
    planet_mesh *mesh; /* counts what has been written */
    uint16_t linear[256];
} cell_mesher;

static double top_of(const cell_mesher *self, size_t cell) {
    return self->radius + (self->cells[cell].sample.height + self->cells[cell].sample.water);
}

static bool has_wall(const cell_mesher *self, size_t cell, int side) {
    return (float)top_of(self, cell) >
           1.000001F * (float)top_of(self, self->cells[cell].neighbours[side]);
}

static uint32_t add_vertex(cell_mesher *self, size_t cell, vec3 position, vec3 normal) {
    size_t vertex = self->mesh->vertex_count++;
    mesh_set_vertex(self->mesh, vertex, position, normal);
    mesh_set_color(self->mesh, vertex, self->linear, self->cells[cell].sample.color, UINT16_MAX);
    ((float *)self->mesh->streams[PLANET_STREAM_CELL])[vertex] = (float)cell;
    return (uint32_t)vertex;
}

static void add_triangle(planet_mesh *mesh, uint32_t a, uint32_t b, uint32_t c) {
    memcpy(&mesh->indices[3 * mesh->triangle_count++], (uint32_t[]){a, b, c}, 3 * sizeof a);
}

static void add_cell(cell_mesher *self, size_t number) {
    const planet_cell *cell = &self->cells[number];
    double top = top_of(self, number);
    uint32_t middle = add_vertex(self, number, vec_scale(cell->centre, top), cell->centre);
    for (int side = 0; side < cell->sides; side++)
        add_triangle(self->mesh, middle,
                     add_vertex(self, number, vec_scale(cell->corners[side], top), cell->centre),
                     middle + 1 + (uint32_t)((side + 1) % cell->sides));
    for (int side = 0; side < cell->sides; side++) {
        if (!has_wall(self, number, side))
            continue;
        vec3 outward = vec_unit(vec_sub(self->cells[cell->neighbours[side]].centre, cell->centre));
        uint32_t first = (uint32_t)self->mesh->vertex_count;
        for (int corner = 0; corner < 4; corner++)
            add_vertex(self, number,
                       vec_scale(cell->corners[(side + corner / 2) % cell->sides],
                                 corner % 2 ? top_of(self, cell->neighbours[side]) : top),
                       outward);
        add_triangle(self->mesh, first, first + 1, first + 3);
        add_triangle(self->mesh, first, first + 3, first + 2);
    }
}

planet_status planet_cells_mesh(const planet_cell *cells, size_t count, double radius,
                                planet_mesh *out) {
    cell_mesher self = {.cells = cells, .radius = radius, .mesh = out};
    size_t sides = 0, walls = 0;
    for (size_t cell = 0; cell < count; cell++)
        for (int side = 0; side < cells[cell].sides; side++, sides++)
            walls += has_wall(&self, cell, side);
    if (mesh_allocate(out, count + sides + 4 * walls, sides + 2 * walls,
                      MESH_PLAIN_STREAMS | PLANET_STREAM_BIT(CELL)) != PLANET_OK)
        return PLANET_NO_MEMORY;
    planet_linear_table(self.linear);
    out->vertex_count = out->triangle_count = 0;
    for (size_t cell = 0; cell < count; cell++)
        add_cell(&self, cell);
    return PLANET_OK;
}
