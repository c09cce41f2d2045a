#include "api/compress/huffman.h"

#include <stdlib.h>
#include <string.h>

typedef struct tree_node {
    uint32_t weight;
    uint16_t symbol, parent;
} tree_node;

static int lighter_first(const void *left, const void *right) {
    const tree_node *a = left, *b = right;
    return a->weight != b->weight ? (a->weight < b->weight ? -1 : 1) : a->symbol - b->symbol;
}

/* The sorted leaves are one queue, and the nodes joined from them another. Returns the depth. */
static int measure_tree(tree_node *nodes, size_t leaves, huffman_code *codes) {
    size_t leaf = 0, joined = leaves, root = 2 * leaves - 2;
    for (size_t next = leaves; next <= root; next++) {
        nodes[next].weight = 0;
        for (int child = 0; child < 2; child++) {
            size_t *queue =
                leaf < leaves && (joined == next || nodes[leaf].weight <= nodes[joined].weight)
                    ? &leaf
                    : &joined;
            nodes[next].weight += nodes[*queue].weight;
            nodes[(*queue)++].parent = (uint16_t)next;
        }
    }
    uint8_t depths[2 * HUFFMAN_SYMBOLS_MAX] = {0};
    for (size_t i = root; i-- > 0;)
        depths[i] = (uint8_t)(depths[nodes[i].parent] + 1);
    for (size_t i = 0; i < leaves; i++)
        codes[nodes[i].symbol].length = depths[i];
    return depths[0];
}

/* Canonical order: by length, then by symbol. */
static void number_codes(huffman_code *codes, size_t symbols, int longest) {
    unsigned next = 0;
    for (int length = 1; length <= longest; length++, next <<= 1)
        for (huffman_code *code = codes; code < codes + symbols; code++) {
            if (code->length != length)
                continue;
            for (int bit = 0; bit < length; bit++)
                code->bits |= (uint16_t)((next >> bit & 1) << (length - 1 - bit));
            next++;
        }
}

void huffman_build(const uint32_t *counts, size_t symbols, int longest, huffman_code *codes) {
    tree_node nodes[2 * HUFFMAN_SYMBOLS_MAX] = {0};
    size_t leaves = 0;
    for (size_t symbol = 0; symbol < symbols; symbol++)
        if (counts[symbol])
            nodes[leaves++] = (tree_node){counts[symbol], (uint16_t)symbol, 0};
    qsort(nodes, leaves, sizeof *nodes, lighter_first);
    memset(codes, 0, symbols * sizeof *codes);
    /* Raising the rarest weights flattens the tree, and costs almost nothing. */
    for (uint32_t least = 2; measure_tree(nodes, leaves, codes) > longest; least *= 2)
        for (size_t i = 0; i < leaves && nodes[i].weight < least; i++)
            nodes[i].weight = least;
    number_codes(codes, symbols, longest);
}
