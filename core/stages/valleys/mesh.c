/* The mesh's pool, and how nodes find each other. */
#include "core/stages/valleys/mesh.h"

#include "core/foundations/base/random.h"

void mesh_init(valley_mesh *self, const valley_model *model) {
    self->model = model;
    self->per_exaggeration = 0;
    memset(self->guide.names, 0, sizeof self->guide.names);
    memset(self->trunks, 0, sizeof self->trunks);
    self->count = 1;
}

void mesh_exaggerate(valley_mesh *self, float exaggeration) {
    exaggeration = max_f(exaggeration, 1);
    if (self->per_exaggeration == 1 / exaggeration)
        return;
    self->per_exaggeration = 1 / exaggeration;
    for (int level = 0; level <= FINEST_LEVEL; level++)
        self->calm[level] = (float)portable_pow(exaggeration, -clamp_d((level - 2) / 4.0, 0, 1));
    mesh_clear(self);
}

void mesh_clear(valley_mesh *self) {
    for (const node *each = self->pool + 1; each < self->pool + self->count; each++)
        if (each->level == 0)
            self->trunks[each->trunk] = 0;
    memset(self->last, 0, sizeof self->last);
    self->count = 1;
}

static uint16_t index_of(const valley_mesh *self, const node *each) {
    return (uint16_t)(each - self->pool);
}

static node *new_node(valley_mesh *self, int level, int ways, uint64_t key) {
    if (self->count == NODES_MAX)
        longjmp(self->full, 1);
    node *made = &self->pool[self->count++];
    memset(made, 0, offsetof(node, land));
    made->level = (uint8_t)level;
    made->ways = (uint8_t)ways;
    made->key = random_next(&key);
    return made;
}

node *mesh_trunk(valley_mesh *self, uint32_t number) {
    if (self->trunks[number])
        return &self->pool[self->trunks[number]];
    const trunk *from = &self->model->net->nodes[number];
    node *made = new_node(self, 0, from->ways, self->model->seed + number);
    self->trunks[number] = index_of(self, made);
    made->trunk = number;
    made->place = vec_unit(vec_load(from->place));
    made->land = self->model->net->lands[number];
    made->height = made->order = from->height;
    made->depth = from->depth;
    made->area = from->area;
    made->flow = from->flow;
    made->outlet = from->outlet;
    made->plain = FAR_FROM_FLOORS;
    made->bank = from->depth > 0 ? 0 : cell_metres(0);
    made->fixed = true;
    made->step = GATHERED;
    return made;
}

node *mesh_child(valley_mesh *self, node *parent) {
    if (parent->child)
        return &self->pool[parent->child];
    node *made = new_node(self, parent->level + 1, parent->ways, parent->key);
    made->parents[0] = index_of(self, parent);
    bear_child(self, made);
    parent->child = index_of(self, made);
    return made;
}

node *mesh_mid(valley_mesh *self, node *parent, int way) {
    if (parent->mids[way])
        return &self->pool[parent->mids[way]];
    node *other = mesh_near(self, parent, way);
    node *made = new_node(self, parent->level + 1, WAYS, parent->key + other->key);
    int first = other->key < parent->key;
    made->parents[first] = index_of(self, parent);
    made->parent_ways[first] = (uint8_t)way;
    made->parents[!first] = index_of(self, other);
    made->parent_ways[!first] = parent->back[way];
    bear_mid(self, made);
    parent->mids[way] = other->mids[parent->back[way]] = index_of(self, made);
    return made;
}

/* A mid's ways are: 0 to its second parent's child, 3 to its first's, and on either side of each,
 * the mids of that parent's next edges. */
node *mesh_link(valley_mesh *self, node *from, int way) {
    node *to;
    int back = 0;
    if (from->level == 0) {
        const trunk *trunks = self->model->net->nodes;
        to = mesh_trunk(self, trunks[from->trunk].near[way]);
        while (trunks[to->trunk].near[back] != from->trunk)
            back++;
    } else if (!from->parents[1]) {
        to = mesh_mid(self, &self->pool[from->parents[0]], way);
        back = to->parents[0] == from->parents[0] ? 3 : 0;
    } else {
        int side = way < 2 || way > 4, along = from->parent_ways[side];
        node *parent = &self->pool[from->parents[side]];
        bool after = way == 2 || way == 5;
        to = way % 3 == 0 ? mesh_child(self, parent)
                          : mesh_mid(self, parent,
                                     after ? way_after(parent, along) : way_before(parent, along));
        back = way % 3 == 0                            ? along
               : to->parents[0] == from->parents[side] ? (after ? 4 : 2)
                                                       : (after ? 1 : 5);
    }
    from->near[way] = index_of(self, to);
    from->back[way] = (uint8_t)back;
    to->near[back] = index_of(self, from);
    to->back[back] = (uint8_t)way;
    return to;
}
