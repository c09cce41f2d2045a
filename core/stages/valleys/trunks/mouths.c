/* Where a great river meets the sea, it is drowned as a fjord or an estuary, or builds a delta. */
#include "core/stages/valleys/country/rules.h"
#include "core/stages/valleys/trunks/trunks.h"

/* Cubic metres a second that make a delta, and that build one out into the sea. */
#define DELTA_FLOW 1500.0F
#define LOBE_FLOW 3500.0F

/* Metres: the deepest sea that a lobe can fill, and the height of its middle. */
#define LOBE_DEPTH 450.0F
#define LOBE_HEIGHT 0.45F

/* Metres: the highest that a delta begins, and half the width of the widest drowned mouth. */
#define DELTA_HEAD 4
#define WIDEST_MOUTH 4000

static void lay_silt(country *land, float delta) {
    land->delta = max_f(land->delta, delta);
    land->bench = land->cliffed = -1.5F;
    land->sunken = land->folded = 0;
}

/* The way on to the sea that bends a river least. NO_WAY unless the sea there is open, and lies all
 * on one side, so that filling it closes no strait. */
static uint8_t way_seaward(const trunk_net *net, const trunk *mouth, const trunk *offshore) {
    int seas = 0, coasts = 0;
    uint8_t best = NO_WAY;
    double nearest = 2;
    for (uint8_t way = 0; way < offshore->ways; way++) {
        const trunk *next = &net->nodes[offshore->near[way]];
        double nearness = vec_dot(vec_load(next->place), vec_load(mouth->place));
        seas += next->sea;
        coasts += next->sea != net->nodes[offshore->near[(way + 1) % offshore->ways]].sea;
        if (!next->sea && next->height < LOBE_HEIGHT + 0.01F)
            return NO_WAY;
        best = next->sea && nearness < nearest ? way : best;
        nearest = next->sea ? min_d(nearness, nearest) : nearest;
    }
    return seas >= 3 && coasts == 2 ? best : NO_WAY;
}

/* Says whether the sea node could be made land. It then comes first in the order. */
static bool build_lobe(trunk_net *net, const trunk *mouth, uint32_t number) {
    trunk *lobe = &net->nodes[number];
    uint8_t outlet = way_seaward(net, mouth, lobe);
    if (mouth->flow < LOBE_FLOW || lobe->depth > LOBE_DEPTH || outlet == NO_WAY)
        return false;
    for (int way = 0; way < lobe->ways; way++) {
        trunk *next = &net->nodes[lobe->near[way]];
        if (trunk_receiver(net, next) != lobe)
            continue;
        next->outlet = next->sea ? NO_WAY : next->outlet;
        lobe->area += next->area;
        lobe->flow += next->flow;
    }
    lobe->sea = false;
    lobe->depth = 0;
    lobe->height = LOBE_HEIGHT;
    lobe->outlet = outlet;
    net->lands[number].layers = net->lands[number].broad = 0;
    trunks_mark_inland(net, number);
    lay_silt(&net->lands[number], 2);
    lay_silt(&net->lands[lobe->near[outlet]], 1);
    memmove(net->order + 1, net->order, net->land_count++ * sizeof *net->order);
    net->order[0] = number;
    return true;
}

static void drown_mouth(trunk *node, const country *land, bool last) {
    float sunk =
        land->sunken * land->relief * (last ? 0.05F + 0.6F * land->glacial : 0.15F * land->glacial);
    if (node->flow == 0 || node->height >= sunk)
        return;
    node->drowned = min_f(1.2F * valley_floor_half_width(land, node->area), WIDEST_MOUTH);
    node->height = 0;
}

void trunks_shape_mouths(trunk_net *self) {
    for (size_t i = 0; i < self->land_count; i++) {
        uint32_t number = self->order[i];
        trunk *node = &self->nodes[number];
        const trunk *next = trunk_receiver(self, node);
        country *land = &self->lands[number];
        if (!next || next->height != 0 || node->depth > 0 || node->drowned > 0)
            continue;
        if (next->sea && node->flow > DELTA_FLOW && land->sunken < 0.45F) {
            bool lobed = build_lobe(self, node, node->near[node->outlet]);
            i += lobed;
            lay_silt(&self->lands[node->near[node->outlet]], 1.5F);
            lay_silt(land, lobed ? 0.5F : 1);
            node->height = min_f(node->height, DELTA_HEAD);
        } else if (next->sea || next->drowned > 0) {
            drown_mouth(node, land, next->sea);
        }
    }
}
