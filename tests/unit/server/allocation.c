/* Fails each allocation of a request in turn. The linker sends allocations here: see tests.mk. */
#include <errno.h>
#include <semaphore.h>

#include "server/service/service.h"
#include "tests/unit/support/test.h"

/* The allocation that brings this to 0 fails. */
static _Atomic long countdown = -1;

/* NOLINTBEGIN(bugprone-reserved-identifier,bugprone-macro-parentheses): the linker's names */
#define WRAP(type, name, failure, parameters, arguments)             \
    type __real_##name parameters;                                   \
    type __wrap_##name parameters;                                   \
    type __wrap_##name parameters {                                  \
        return --countdown == 0 ? failure : __real_##name arguments; \
    }

WRAP(void *, malloc, NULL, (size_t size), (size))
WRAP(void *, calloc, NULL, (size_t count, size_t size), (count, size))
WRAP(void *, realloc, NULL, (void *block, size_t size), (block, size))
WRAP(int, posix_memalign, ENOMEM, (void **block, size_t alignment, size_t size),
     (block, alignment, size))
/* NOLINTEND(bugprone-reserved-identifier,bugprone-macro-parentheses) */

static void *allocate_for_library(size_t size) {
    void *block = malloc(size);
    errno = block ? errno : ENOMEM;
    return block;
}

static sem_t finished;

static void wake(ticket *done) {
    (void)done;
    sem_post(&finished);
}

/* Returns the status, and for a 200 the bytes. */
static int ask(const settings *chosen, const char *target, long failing, text *bytes) {
    service planets;
    problem why;
    ck_assert(service_start(&planets, chosen, &why));
    ticket asked = {
        .service = &planets, .source = {.target = target}, .accepted = ENCODING_GZIP, .done = wake};
    countdown = failing;
    if (!ticket_try(&asked)) {
        ticket_submit(&asked);
        sem_wait(&finished);
    }
    long left = atomic_exchange(&countdown, -1);
    const body *content =
        asked.answer ? &((const reply *)cache_value(asked.answer))->content : &(body){0};
    for (size_t i = 0; i < content->count; i++)
        text_add_bytes(bytes, content->blocks[i].data, content->blocks[i].size);
    int status = left > 0 ? 0 : asked.answer ? STATUS_OK : asked.why.status;
    ticket_release(&asked);
    ck_assert_uint_eq(planets.held.small + planets.held.large, 0);
    service_stop(&planets);
    return status;
}

#define BLANK "preset=blank&octaves=1&"
#define IMAGE \
    "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAAAAAA6fptVAAAACklEQVR4nGNoAAAAggCBd81ytgAAAABJRU5ErkJggg"

static const char *const targets[] = {
    "/v1/planet.glb?" BLANK "resolution=4&max_vertices=100&attributes=tangent&compression=meshopt&"
    "shading=flat&atmosphere=1",
    "/v1/planet.gltf?" BLANK "resolution=2&texture=16&clouds=1&water=shell&ocean=1&rings=1",
    "/v1/planet.bin?" BLANK "resolution=2&layers=[{\"type\":\"cells\",\"mask\":{\"by\":\"noise\"}},"
    "{\"type\":\"heightmap\",\"image\":\"" IMAGE "\"}]",
    "/v1/planet.obj?" BLANK "resolution=2&layers=[{\"type\":\"brushes\",\"count\":2}]",
    "/v1/planet.stl?" BLANK "resolution=2&strokes=[{\"lat\":0,\"lon\":0}]&palette=[\"fff\"]",
    "/v1/planet.json?" BLANK,
    "/v1/maps/normal.png?" BLANK "width=8",
    "/v1/maps/height.png?" BLANK "width=8&lat=1&lon=2&size=1",
    "/v1/maps/height.tif?" BLANK "width=8",
    "/v1/terrain.glb?" BLANK "width=3&lat=1&lon=2&size=1&texture=8&ocean=1",
    "/v1/terrain.stl?" BLANK "width=3&lat=1&lon=2&size=1",
    "/v1/terrain.zip?" BLANK "width=3&lat=1&lon=2&size=0.01&engine=godot",
    "/v1/xyz/terrarium/0/0/0.png?" BLANK "width=4",
    "/v1/raycast?" BLANK "rays=[{\"origin\":[2,0,0],\"direction\":[-1,0,0]}]",
    "/v1/sample.bin?" BLANK "points=[[1,2]]&fields=normal,height",
    "/v1/preview.png?" BLANK "width=16",
    "/v1/view.png?" BLANK "width=16&cloud_min=0.4",
    "/v1/sample?" BLANK "points=[[1,2]]",
    "/v1/rivers.geojson?octaves=1&count=1&plates=3&continents=1",
    "/v1/cells.glb?" BLANK "count=12&grid=hex",
    "/v2/system.json?planets=2",
    "/v1/maps/rings.png?" BLANK "width=4",
    "/v1/sites.json?" BLANK "ocean=1",
    "/v1/tiles/px/1/0/0.glb?preset=lava&rivers=0&octaves=1&resolution=8",
    "/v1/tiles/px/19/0/0/tileset.json?" BLANK,
    "/v1/tiles/px/9/0/0/props.json?" BLANK,
    "/v1/patches/0.bin?" BLANK,
    "/v1/patches.json?" BLANK "depth=0"};

/* What the threads share is the same on every route. */
#ifdef __SANITIZE_THREAD__
#define SHORT_STEP 7
#else
#define SHORT_STEP 1
#endif

TEST_SWEEP(a_failed_allocation_fails_one_request_cleanly, COUNT_OF(targets), 1, SHORT_STEP) {
    settings chosen;
    problem why;
    ck_assert(settings_load(&chosen, &why));
    chosen.threads = chosen.cache_mb = 1;
    sem_init(&finished, 0, 0);
    cJSON_InitHooks(&(cJSON_Hooks){allocate_for_library, free});
    text expected = {0};
    ck_assert_int_eq(ask(&chosen, targets[index], -1, &expected), STATUS_OK);
    int refusals = 0;
    for (int failing = 1, status = STATUS_OK; status; failing++) {
        text bytes = {0};
        status = ask(&chosen, targets[index], failing, &bytes);
        refusals += status == STATUS_UNAVAILABLE;
        REQUIRE(status == STATUS_UNAVAILABLE ||
                    (bytes.data && expected.data && bytes.size == expected.size &&
                     memcmp(bytes.data, expected.data, bytes.size) == 0),
                "allocation %d gave status %d, or other bytes", failing, status);
        text_free(&bytes);
    }
    ck_assert_int_gt(refusals, 8);
    text_free(&expected);
}
