/* Fetches a .bin planet, tile or patch with libcurl, and prints its vertices as OBJ.
 *
 *     cc fetch_planet.c -o fetch_planet -lcurl -lz -lm
 *     ./fetch_planet 'http://127.0.0.1:8080/v2/planet.bin?seed=42' > planet.obj */
#include <curl/curl.h>
#include <stdio.h>

#define PLANET_BIN_IMPLEMENTATION
#include "planet_bin.h"

typedef struct download {
    char *bytes;
    size_t size;
} download;

static size_t receive(char *bytes, size_t one, size_t size, void *data) {
    download *file = data;
    char *grown = realloc(file->bytes, file->size + one * size + 1);
    if (!grown)
        return 0;
    memcpy(grown + file->size, bytes, size);
    *file = (download){grown, file->size + size};
    grown[file->size] = 0;
    return size;
}

/* Returns NULL, or what went wrong. A refusal's body says why. */
static const char *fetch(const char *url, download *file) {
    CURL *curl = curl_easy_init();
    long status = 0;
    curl_easy_setopt(curl, CURLOPT_URL, url);
    curl_easy_setopt(curl, CURLOPT_WRITEFUNCTION, receive);
    curl_easy_setopt(curl, CURLOPT_WRITEDATA, file);
    CURLcode result = curl_easy_perform(curl);
    curl_easy_getinfo(curl, CURLINFO_RESPONSE_CODE, &status);
    curl_easy_cleanup(curl);
    return result != CURLE_OK ? curl_easy_strerror(result)
           : !file->bytes     ? "the reply is empty"
           : status != 200    ? file->bytes
                              : NULL;
}

static void print_obj(const planet_bin_mesh *mesh) {
    for (const float *at = mesh->positions; at < mesh->positions + 3 * mesh->vertex_count; at += 3)
        printf("v %.15g %.15g %.15g\n", mesh->origin[0] + at[0], mesh->origin[1] + at[1],
               mesh->origin[2] + at[2]);
    for (const uint32_t *at = mesh->indices; at < mesh->indices + 3 * mesh->triangle_count; at += 3)
        printf("f %lu %lu %lu\n", at[0] + 1UL, at[1] + 1UL, at[2] + 1UL);
}

int main(int count, char **words) {
    download file = {NULL, 0};
    planet_bin_mesh mesh;
    const char *error = count == 2 ? fetch(words[1], &file) : "usage: fetch_planet URL";
    if (!error && !(error = planet_bin_decode(file.bytes, file.size, &mesh))) {
        print_obj(&mesh);
        planet_bin_free(&mesh);
    }
    if (error)
        fprintf(stderr, "%s\n", error);
    free(file.bytes);
    return error != NULL;
}
