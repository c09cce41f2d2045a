#include "api/formats/gltf_mesh.h"

#include <math.h>
#include <meshoptimizer.h>
#include <stdlib.h>
#include <string.h>
#include <xxhash.h>

#include "api/base/json.h"
#include "api/compress/vertices.h"

void gltf_mesh_setup(void) {
    meshopt_encodeIndexVersion(1);
}

static const struct {
    const char *name;
    gltf_accessor plain, quantised;
    size_t quantised_stride; /* 0: compressed as it is */
} attributes[PLANET_STREAM_COUNT] = {
    [PLANET_STREAM_POSITION] = {"POSITION",
                                {.component = GLTF_FLOAT, 3},
                                {.component = GLTF_SHORT, 3},
                                8},
    [PLANET_STREAM_NORMAL] = {"NORMAL",
                              {.component = GLTF_FLOAT, 3},
                              {.component = GLTF_BYTE, 3, true},
                              4},
    [PLANET_STREAM_COLOR] = {"COLOR_0",
                             {.component = GLTF_UNSIGNED_SHORT, 4, true},
                             {.component = GLTF_UNSIGNED_BYTE, 4, true},
                             4},
    [PLANET_STREAM_UV] = {.name = "TEXCOORD_0", {.component = GLTF_FLOAT, 2}},
    [PLANET_STREAM_TANGENT] = {"TANGENT",
                               {.component = GLTF_FLOAT, 4},
                               {.component = GLTF_BYTE, 4, true},
                               4},
    [PLANET_STREAM_HEIGHT] = {.name = "_HEIGHT", {.component = GLTF_FLOAT, 1}},
    [PLANET_STREAM_BIOME] = {.name = "_BIOME", {.component = GLTF_FLOAT, 1}},
    [PLANET_STREAM_TEMPERATURE] = {.name = "_TEMPERATURE", {.component = GLTF_FLOAT, 1}},
    [PLANET_STREAM_MOISTURE] = {.name = "_MOISTURE", {.component = GLTF_FLOAT, 1}},
    [PLANET_STREAM_BLEND] = {.name = "_BLEND", {.component = GLTF_UNSIGNED_BYTE, 4, true}},
    [PLANET_STREAM_CELL] = {.name = "_CELL", {.component = GLTF_FLOAT, 1}},
};

static void position_bounds(const planet_mesh *mesh, double min[3], double max[3]) {
    /* Eight vertices at a time, so that the compiler can use whole vectors. */
    enum { SPAN = 24 };
    const float *xyz = mesh->streams[PLANET_STREAM_POSITION];
    size_t total = 3 * mesh->vertex_count, at = 0;
    float low[SPAN], high[SPAN];
    for (size_t i = 0; i < SPAN; i++)
        low[i] = high[i] = xyz[i % 3];
    for (; at < total; at += SPAN) {
        float tail[SPAN];
        const float *run = xyz + at;
        if (total - at < SPAN) {
            for (size_t i = 0; i < SPAN; i++)
                tail[i] = run[i % (total - at)];
            run = tail;
        }
#pragma GCC unroll 1
        for (size_t i = 0; i < SPAN; i++) {
            low[i] = low[i] < run[i] ? low[i] : run[i];
            high[i] = high[i] > run[i] ? high[i] : run[i];
        }
    }
    for (size_t i = 0; i < SPAN; i++) {
        min[i % 3] = i < 3 || low[i] < min[i % 3] ? low[i] : min[i % 3];
        max[i % 3] = i < 3 || high[i] > max[i % 3] ? high[i] : max[i % 3];
    }
}

double gltf_mesh_step(const planet_mesh *mesh) {
    double min[3], max[3], extent = 0;
    position_bounds(mesh, min, max);
    for (int axis = 0; axis < 3; axis++)
        extent = fmax(extent, fmax(-min[axis], max[axis]));
    return (float)(extent / 32766);
}

static int16_t quantise(double coordinate, double per_step) {
    return (int16_t)((int32_t)(coordinate * per_step + 32768.5) - 32768);
}

/* Each of these narrows a stream in place, this many vertices at a time. */
enum { RUN = 256 };

static void quantise_positions(void *stream, size_t count, double step) {
    for (size_t slice = 0; slice < slice_count(count, RUN); slice++) {
        slice_span run = slice_at(slice, count, RUN);
        const float *wide = (const float *)stream + 3 * run.first;
        int16_t narrow[3 * RUN + 1] = {0};
        for (size_t i = 0; i < 3 * run.count; i++)
            narrow[i] = quantise(wide[i], 1 / step);
        for (size_t i = 0; i < run.count; i++) {
            uint64_t xyz;
            memcpy(&xyz, &narrow[3 * i], sizeof xyz);
            xyz &= UINT64_MAX >> 16;
            memcpy((char *)stream + 8 * (run.first + i), &xyz, sizeof xyz);
        }
    }
}

static uint32_t signed_byte(float share) {
    return (uint32_t)((int32_t)(share * 127 + 256.5F) - 256) & 0xFF;
}

/* The OCTAHEDRAL filter's form, in a loop that the compiler vectorises: meshoptimizer's own takes
 * four times as long. The third byte is the scale, and the fourth a tangent's sign. */
static inline void quantise_directions(void *stream, size_t count, size_t width) {
    for (size_t slice = 0; slice < slice_count(count, RUN); slice++) {
        slice_span run = slice_at(slice, count, RUN);
        const float *wide = (const float *)stream + width * run.first;
        uint32_t narrow[RUN];
        for (size_t i = 0; i < run.count; i++) {
            float x = wide[width * i], y = wide[width * i + 1], z = wide[width * i + 2];
            float per_length = 1 / (fabsf(x) + fabsf(y) + fabsf(z)), below = z < 0 ? -z : 0;
            narrow[i] = signed_byte((x + copysignf(below, x)) * per_length) |
                        signed_byte((y + copysignf(below, y)) * per_length) << 8 | 127U << 16 |
                        (width == 4 ? signed_byte(wide[width * i + 3]) << 24 : 0);
        }
        memcpy((char *)stream + 4 * run.first, narrow, 4 * run.count);
    }
}

static void quantise_colors(void *stream, size_t count) {
    for (size_t i = 0; i < 4 * count; i++)
        ((uint8_t *)stream)[i] = (uint8_t)((((uint16_t *)stream)[i] + 128) / 257);
}

/* One more slot than there are streams, for the indices. */
enum { INDICES = PLANET_STREAM_COUNT, SLOTS };

typedef struct mesh_job {
    planet_mesh *mesh;
    const memo *indices;
    planet_runner in_order; /* for work within a task */
    double step;
    bool float_positions;
    gltf_view views[SLOTS];
    body bytes[SLOTS];
} mesh_job;

static bool is_quantised(const mesh_job *job, planet_stream stream) {
    return job->step > 0 && attributes[stream].quantised_stride &&
           !(stream == PLANET_STREAM_POSITION && job->float_positions);
}

static planet_status encode_stream(mesh_job *job, planet_stream stream) {
    void *data = job->mesh->streams[stream];
    job->mesh->streams[stream] = NULL;
    size_t count = job->mesh->vertex_count, stride = planet_stream_stride(stream);
    gltf_view *view = &job->views[stream];
    *view = (gltf_view){count, stride, GLTF_VERTICES, job->step > 0, false};
    if (!view->meshopt) {
        body_adopt(&job->bytes[stream], data, count * stride);
        return PLANET_OK;
    }
    view->octahedral = stream == PLANET_STREAM_NORMAL || stream == PLANET_STREAM_TANGENT;
    if (stream == PLANET_STREAM_NORMAL)
        quantise_directions(data, count, 3);
    else if (stream == PLANET_STREAM_TANGENT)
        quantise_directions(data, count, 4);
    else if (stream == PLANET_STREAM_POSITION && !job->float_positions)
        quantise_positions(data, count, job->step);
    else if (stream == PLANET_STREAM_COLOR)
        quantise_colors(data, count);
    view->stride = is_quantised(job, stream) ? attributes[stream].quantised_stride : stride;
    planet_status status =
        vertices_encode(data, count, view->stride, &job->in_order, &job->bytes[stream]);
    free(data);
    return status;
}

/* All planets on one grid have the same indices, which take 30 times longer to encode than
 * to hash. */
static void compress_indices(const mesh_job *job, const uint32_t *indices, size_t count,
                             body *out) {
    const memo *kept = job->indices;
    XXH128_hash_t hash = kept ? XXH3_128bits(indices, count * sizeof *indices) : (XXH128_hash_t){0};
    const text key = {.data = (char *)&hash, .size = sizeof hash};
    if (kept && kept->recall(kept->context, &key, out))
        return;
    size_t room = meshopt_encodeIndexBufferBound(count, job->mesh->vertex_count);
    uint8_t *encoded = malloc(room);
    size_t size = encoded ? meshopt_encodeIndexBuffer(encoded, room, indices, count) : 0;
    if (kept && encoded)
        kept->keep(kept->context, &key, encoded, size);
    uint8_t *trimmed = encoded ? realloc(encoded, size + 1) : NULL;
    body_adopt(out, trimmed ? trimmed : encoded, size);
}

static void encode_indices(mesh_job *job) {
    uint32_t *indices = job->mesh->indices;
    job->mesh->indices = NULL;
    size_t count = 3 * job->mesh->triangle_count;
    /* The index 65535 is forbidden in 16 bits, so that is the most vertices they can number. */
    size_t stride = job->mesh->vertex_count <= 65535 ? 2 : 4;
    job->views[INDICES] = (gltf_view){count, stride, GLTF_INDICES, job->step > 0, false};
    if (job->step == 0 && stride == 4) {
        body_adopt(&job->bytes[INDICES], indices, count * stride);
        return;
    }
    if (job->step > 0) {
        compress_indices(job, indices, count, &job->bytes[INDICES]);
    } else {
        uint16_t *narrow = malloc(count * stride);
        for (size_t i = 0; narrow && i < count; i++)
            narrow[i] = (uint16_t)indices[i];
        body_adopt(&job->bytes[INDICES], narrow, count * stride);
    }
    free(indices);
}

/* Indices can take longest, so they start first. */
static planet_status encode_slot(void *data, size_t index) {
    mesh_job *job = data;
    planet_stream stream = (planet_stream)(index - 1);
    if (index == 0)
        encode_indices(job);
    else if (job->mesh->streams[stream] && attributes[stream].name)
        return encode_stream(job, stream);
    return PLANET_OK;
}

planet_status gltf_add_mesh(gltf *document, planet_mesh *mesh, const gltf_mesh_style *style,
                            const memo *indices, const planet_runner *runner, size_t *index,
                            double *scale) {
    double min[3], max[3];
    position_bounds(mesh, min, max);
    mesh_job job = {
        .mesh = mesh, .indices = indices, .step = style->step, .float_positions = style->step == 0};
    for (int axis = 0; axis < 3; axis++)
        job.float_positions |= fmax(-min[axis], max[axis]) > 32767 * style->step;
    *scale = job.float_positions ? 1 : style->step;
    for (int axis = 0; axis < 3 && !job.float_positions; axis++) {
        min[axis] = quantise(min[axis], 1 / style->step);
        max[axis] = quantise(max[axis], 1 / style->step);
    }

    if (runner)
        job.in_order = (planet_runner){NULL, runner->cancelled, runner->context};
    planet_status status = planet_run(style->step > 0 ? runner : NULL, SLOTS, encode_slot, &job);

    text *out = gltf_open(document, GLTF_MESHES, index);
    json_string(out, "name", style->name);
    text_add(out, ",\"primitives\":[{\"attributes\":{");
    for (planet_stream stream = 0; stream < PLANET_STREAM_COUNT; stream++) {
        if (job.views[stream].count == 0)
            continue;

        gltf_accessor accessor =
            is_quantised(&job, stream) ? attributes[stream].quantised : attributes[stream].plain;
        if (stream == PLANET_STREAM_POSITION) {
            accessor.min = min;
            accessor.max = max;
        }
        json_whole(out, attributes[stream].name,
                   gltf_add_accessor(document, &accessor, &job.views[stream], &job.bytes[stream]));
    }
    json_close(out, '}');
    const gltf_accessor accessor = {
        .component = job.views[INDICES].stride == 2 ? GLTF_UNSIGNED_SHORT : GLTF_UNSIGNED_INT, 1};
    json_whole(out, "indices",
               gltf_add_accessor(document, &accessor, &job.views[INDICES], &job.bytes[INDICES]));
    json_whole(out, "material", style->material);
    text_add(out, "}]}");
    return status == PLANET_OK ? body_status(&document->binary) : status;
}
