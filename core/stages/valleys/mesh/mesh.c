/* The mesh's pool of nodes. */
#include "core/stages/valleys/mesh/mesh.h"

#include "core/foundations/base/random.h"
#include "core/foundations/base/run.h"

/* Made between one look at whether the run is cancelled and the next. */
enum { NODES_A_CHECK = 1024 };

/* The last level that is exaggerated in full, and how many more it takes to reach true slopes. */
enum { CALMED_AFTER = 2 };
#define CALMING_LEVELS 4.5

void mesh_init(valley_mesh *self, const valley_model *model) {
    self->model = model;
    self->exaggeration = 0;
    memset(self->guide.names, 0, sizeof self->guide.names);
    memset(self->trunks, 0, sizeof self->trunks);
    self->pool[0] = (node){0};
    self->count = 1;
}

void mesh_exaggerate(valley_mesh *self, float exaggeration) {
    exaggeration = max_f(exaggeration, 1);
    if (self->exaggeration == exaggeration)
        return;
    self->exaggeration = exaggeration;
    self->per_exaggeration = 1 / exaggeration;
    for (int level = 0; level <= FINEST_LEVEL; level++)
        self->calm[level] = (float)portable_pow(
            exaggeration, -clamp_d((level - CALMED_AFTER) / CALMING_LEVELS, 0, 1));
    mesh_clear(self);
}

void mesh_clear(valley_mesh *self) {
    memset(self->trunks, 0, sizeof self->trunks);
    memset(self->last, 0, sizeof self->last);
    self->count = 1;
}

static node *new_node(valley_mesh *self, int level, uint64_t key) {
    if (self->count % NODES_A_CHECK == 0 && (self->count == NODES_MAX || run_is_cancelled()))
        longjmp(self->abandon, 1);
    node *made = &self->pool[self->count];
    /* In parts, or GCC would use a string instruction that is slow to start. */
    memset(made, 0, offsetof(node, mids));
    memset(made->mids, 0, offsetof(node, base) - offsetof(node, mids));
    made->index = (node_index)self->count++;
    made->level = (uint8_t)level;
    made->key = random_next(&key);
    return made;
}

node *mesh_trunk(valley_mesh *self, uint32_t number) {
    if (self->trunks[number])
        return &self->pool[self->trunks[number]];
    node *made = new_node(self, 0, self->model->seed + number);
    self->trunks[number] = made->index;
    made->trunk = number;
    return made;
}

node *mesh_make_child(valley_mesh *self, node *parent) {
    node *made = new_node(self, parent->level + 1, parent->key);
    made->parents[0] = made->parents[1] = parent->index;
    parent->child = made->index;
    return made;
}

node *mesh_make_mid(valley_mesh *self, node *parent, int way) {
    node *other = mesh_near(self, parent, way);
    node *made = new_node(self, parent->level + 1, parent->key + other->key);
    int first = other->key < parent->key, back = way_to(other, parent->index);
    made->parents[first] = parent->index;
    made->parent_ways[first] = (uint8_t)way;
    made->parents[!first] = other->index;
    made->parent_ways[!first] = (uint8_t)back;
    parent->mids[way] = other->mids[back] = made->index;
    return made;
}
