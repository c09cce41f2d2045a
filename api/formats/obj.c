#include "api/formats/obj.h"

#include "api/base/number.h"

enum { LINES_PER_SLICE = 8192 };

typedef struct obj_job {
    const planet_mesh *mesh;
    uint16_t linear[256];
    void (*write_line)(const struct obj_job *job, size_t index, text *out);
    size_t lines;
} obj_job;

static void add_numbers(text *out, const float *values, size_t count, int digits) {
    for (size_t i = 0; i < count; i++) {
        text_add_byte(out, ' ');
        text_add_rounded(out, values[i], digits);
    }
}

static float to_srgb(const obj_job *job, uint16_t linear) {
    int byte = 0;
    for (int bit = 128; bit > 0; bit >>= 1)
        byte += job->linear[byte + bit] <= linear ? bit : 0;
    return (float)byte / 255;
}

static void write_position(const obj_job *job, size_t vertex, text *out) {
    const uint16_t *color = (const uint16_t *)job->mesh->streams[PLANET_STREAM_COLOR] + 4 * vertex;
    text_add(out, "v");
    add_numbers(out, (const float *)job->mesh->streams[PLANET_STREAM_POSITION] + 3 * vertex, 3, 9);
    add_numbers(out,
                (float[]){to_srgb(job, color[0]), to_srgb(job, color[1]), to_srgb(job, color[2])},
                3, 3);
}

static void write_normal(const obj_job *job, size_t vertex, text *out) {
    text_add(out, "vn");
    add_numbers(out, (const float *)job->mesh->streams[PLANET_STREAM_NORMAL] + 3 * vertex, 3, 5);
}

static void write_uv(const obj_job *job, size_t vertex, text *out) {
    const float *uv = (const float *)job->mesh->streams[PLANET_STREAM_UV] + 2 * vertex;
    text_add(out, "vt");
    /* OBJ's v runs up the picture. */
    add_numbers(out, (float[]){uv[0], 1 - uv[1]}, 2, 7);
}

static void write_face(const obj_job *job, size_t triangle, text *out) {
    text_add(out, "f");
    for (size_t corner = 0; corner < 3; corner++)
        for (int part = 0; part < 3; part++) {
            text_add_byte(out, part ? '/' : ' ');
            if (part != 1 || job->mesh->streams[PLANET_STREAM_UV])
                text_add_whole(out, job->mesh->indices[3 * triangle + corner] + 1);
        }
}

static planet_status write_lines(void *data, size_t index, text *out) {
    const obj_job *job = data;
    slice_span span = slice_at(index, job->lines, LINES_PER_SLICE);
    for (size_t line = span.first; line < span.first + span.count; line++) {
        job->write_line(job, line, out);
        text_add_byte(out, '\n');
    }
    return PLANET_OK;
}

planet_status obj_write(const planet_mesh *mesh, const planet_runner *runner, body *out) {
    static const char heading[] = "# planetd\no terrain\n";
    obj_job sections[] = {
        {.write_line = write_position, .lines = mesh->vertex_count},
        {.write_line = write_uv, .lines = mesh->streams[PLANET_STREAM_UV] ? mesh->vertex_count : 0},
        {.write_line = write_normal, .lines = mesh->vertex_count},
        {.write_line = write_face, .lines = mesh->triangle_count}};
    planet_linear_table(sections[0].linear);
    body_add_bytes(out, heading, sizeof heading - 1);
    planet_status status = PLANET_OK;
    for (size_t i = 0; i < COUNT_OF(sections) && status == PLANET_OK; i++) {
        sections[i].mesh = mesh;
        status = body_add_slices(out, runner, slice_count(sections[i].lines, LINES_PER_SLICE),
                                 write_lines, &sections[i]);
    }
    return status;
}
