/* The forward pass, in integers. bots/networks/quantising.py scales the weights so that no result here can overflow.
 *
 * A network sees a position as a "sight": four parts of 25 nibbles. Each nibble is a slot, and the level that it
 * holds picks one row of the first layer's table. The layer's sums are the bias plus those rows. */
#ifndef NARDY_FORWARD_H
#define NARDY_FORWARD_H

#include "nardy_core/engine/network/lanes.h"
#include "nardy_core/kernel/bits.h"

#ifdef _MSC_VER
#define ALIGNED __declspec(align(64))
#pragma fp_contract(off) /* As setup.py asks of other compilers. Before 2022, MSVC had no flag for it. */
#else
#define ALIGNED __attribute__((aligned(64)))
#endif

enum {
    PARTS = 4,
    PART_SLOTS = 25,
    PART_STRIDE = 32, /* The table has room for all the nibbles of a part, so that a slot's number is its address. */
    LEVELS = 16,
    FIRST_WIDTH_STEP = 64,
    WIDTH_STEP = 16,
    MOST_UNITS = 1024,
    MOST_LATER_UNITS = 256,
    MOST_LAYERS = 4,
    BLOCK_ROWS = 4
};

typedef struct { side_t parts[PARTS]; } sight_t;

typedef struct {
    const int16_t *weights; /* For each pair of inputs, for each output, two weights. */
    const int32_t *biases;
    int width, shift;
} layer_t;

typedef struct {
    const int16_t *table; /* For each slot, for each level, a row. That of level 0 is all zeros. */
    const int16_t *biases;
    int width, depth;
    int parts; /* How many of a sight's parts it has weights for. */
    layer_t layers[MOST_LAYERS];
} net_t;

typedef struct {
    ALIGNED int16_t sums[MOST_UNITS];
    sight_t sight;
} first_layer_t;

/* The later layers take several rows at a time, so that a weight is loaded once for them all. */
typedef struct {
    ALIGNED int16_t units[BLOCK_ROWS][MOST_UNITS];
    ALIGNED int32_t outputs[BLOCK_ROWS][MOST_LATER_UNITS];
} block_t;

LANES_INLINE void begin_first_layer(const net_t *net, first_layer_t *layer) {
    memcpy(layer->sums, net->biases, net->width * sizeof(int16_t));
    memset(&layer->sight, 0, sizeof(sight_t));
}

LANES_INLINE const int16_t *row_of(const net_t *net, int width, const sight_t *sight, size_t slot) {
    return net->table + (slot * LEVELS + nibble_at(sight->parts, slot)) * width;
}

/* Takes the lowest of these slots: adds its new row to some sums, and unless `afresh` takes off its old one. */
LANES_INLINE uint64_t update_slot(const net_t *net, int width, const sight_t *before, const sight_t *now,
                                  uint64_t slots, int base, int afresh, int first, int lanes, shorts_t *sums) {
    /* With no slot left it takes the last nibble of the second part, whose rows are zeros. */
    size_t slot = base + lowest_index(slots | (uint64_t)1 << 63);
    const int16_t *on = row_of(net, width, now, slot) + first, *off = row_of(net, width, before, slot) + first;
    for (int i = 0; i < lanes / LANES; i++) {
        sums[i] = add_shorts(sums[i], load_shorts(on + i * LANES));
        if (!afresh) sums[i] = subtract_shorts(sums[i], load_shorts(off + i * LANES));
    }
    return slots & (slots - 1);
}

/* Brings `lanes` sums up to date, in registers. */
LANES_INLINE void update_tile(const net_t *net, int width, first_layer_t *layer, const sight_t *sight,
                              uint64_t board_slots, uint64_t other_slots, int afresh, int first, int lanes) {
    shorts_t sums[256 / LANES];
    const sight_t *before = &layer->sight;
    const int16_t *start = (afresh ? net->biases : layer->sums) + first;
    for (int i = 0; i < lanes / LANES; i++) sums[i] = load_shorts(start + i * LANES);
    /* Most plays differ in two to four slots. A short row added in vain costs less than a missed branch. */
    for (int taken = 0; lanes <= 4 * LANES && taken < 4; taken++)
        board_slots = update_slot(net, width, before, sight, board_slots, 0, afresh, first, lanes, sums);
    while (board_slots)
        board_slots = update_slot(net, width, before, sight, board_slots, 0, afresh, first, lanes, sums);
    while (other_slots)
        other_slots = update_slot(net, width, before, sight, other_slots, 2 * PART_STRIDE, afresh, first, lanes, sums);
    for (int i = 0; i < lanes / LANES; i++) store_shorts(layer->sums + first + i * LANES, sums[i]);
}

LANES_INLINE void update_tiles(const net_t *net, int width, first_layer_t *layer, const sight_t *sight,
                               uint64_t board_slots, uint64_t other_slots, int afresh) {
    int first = 0;
    for (; LANES >= 32 && first + 256 <= width; first += 256)
        update_tile(net, width, layer, sight, board_slots, other_slots, afresh, first, 256);
    for (; first + 128 <= width; first += 128)
        update_tile(net, width, layer, sight, board_slots, other_slots, afresh, first, 128);
    if (first < width) update_tile(net, width, layer, sight, board_slots, other_slots, afresh, first, 64);
}

LANES_INLINE uint64_t both_masks(side_t first, side_t second) {
    return nibbles_above(first, 0) | (uint64_t)nibbles_above(second, 0) << PART_STRIDE;
}

/* Moves the first layer on to another sight. After another play of the same roll, only a few slots differ. */
LANES_INLINE void update_first_layer(const net_t *net, int width, int parts, first_layer_t *layer,
                                     const sight_t *sight) {
    const side_t *now = sight->parts, *before = layer->sight.parts, none = side_of(0, 0);
    side_t last_now = parts == PARTS ? now[3] : none, last_before = parts == PARTS ? before[3] : none;
    uint64_t board_slots = both_masks(side_xor(now[0], before[0]), side_xor(now[1], before[1]));
    /* Past this many, starting again takes fewer rows, since a swap takes two. */
    if (wide_popcount(board_slots) > 8)
        update_tiles(net, width, layer, sight, both_masks(now[0], now[1]), both_masks(now[2], last_now), 1);
    else
        update_tiles(net, width, layer, sight, board_slots,
                     both_masks(side_xor(now[2], before[2]), side_xor(last_now, last_before)), 0);
    /* Part by part, as they were written: a wider load would wait for those stores to finish. */
    for (int part = 0; part < parts; part++) layer->sight.parts[part] = now[part];
}

/* The output of a network that has one, straight after its first layer. */
LANES_INLINE int32_t lone_output(const net_t *net, int width, const first_layer_t *layer) {
    ints_t sums = zero_ints();
    for (int at = 0; at < width; at += LANES)
        sums = add_products(sums, rectify(load_shorts(layer->sums + at)), load_shorts(net->layers[0].weights + at));
    return total_of(sums) + net->layers[0].biases[0];
}

LANES_INLINE void take_first_layer(const net_t *net, const first_layer_t *layer, block_t *block, int row) {
    for (int at = 0; at < net->width; at += LANES)
        store_shorts(block->units[row] + at, rectify(load_shorts(layer->sums + at)));
}

/* Lists the pairs of first-layer units that are on in some row of the block. In a trained network, half are not. */
LANES_INLINE int list_active_pairs(int width, const block_t *block, uint16_t *active) {
    int listed = 0;
    for (int first = 0; first < width; first += 128) {
        uint64_t pairs = 0;
        for (int at = 0; at < 128 && first + at < width; at += LANES)
            for (int row = 0; row < BLOCK_ROWS; row++)
                pairs |= (uint64_t)nonzero_pairs(load_shorts(block->units[row] + first + at)) << at / 2;
        for (; pairs; pairs &= pairs - 1) active[listed++] = (uint16_t)(first + 2 * lowest_index(pairs));
    }
    return listed;
}

/* Works out `width` of a layer's outputs, in registers. */
LANES_INLINE void multiply_tile(const layer_t *layer, const uint16_t *active, int listed, block_t *block, int first,
                                int width) {
    const int vectors = 2 * width / LANES;
    ints_t sums[BLOCK_ROWS][4];
    for (int row = 0; row < BLOCK_ROWS; row++)
        for (int i = 0; i < vectors; i++) sums[row][i] = load_ints(layer->biases + first + i * LANES / 2);
    for (int nth = 0; nth < listed; nth++) {
        const int16_t *weights = layer->weights + (size_t)active[nth] * layer->width + 2 * first;
        for (int row = 0; row < BLOCK_ROWS; row++) {
            shorts_t pair = repeat_pair(block->units[row] + active[nth]);
            for (int i = 0; i < vectors; i++)
                sums[row][i] = add_products(sums[row][i], pair, load_shorts(weights + i * LANES));
        }
    }
    for (int row = 0; row < BLOCK_ROWS; row++)
        for (int i = 0; i < vectors; i++)
            store_ints(block->outputs[row] + first + i * LANES / 2, shift_ints(sums[row][i], layer->shift));
}

/* Takes a block from the first layer's units to the last layer's outputs. */
LANES_INLINE void run_layers(const net_t *net, block_t *block) {
    uint16_t active[MOST_UNITS / 2];
    int listed = list_active_pairs(net->width, block, active);
    for (const layer_t *layer = net->layers;; layer++) {
        int first = 0, width = layer->width;
        /* Only AVX-512 has the registers for wide tiles. */
        for (; LANES == 32 && first + 64 <= width; first += 64) multiply_tile(layer, active, listed, block, first, 64);
        for (; LANES == 32 && first + 32 <= width; first += 32) multiply_tile(layer, active, listed, block, first, 32);
        for (; first < width; first += WIDTH_STEP) multiply_tile(layer, active, listed, block, first, WIDTH_STEP);
        if (layer == &net->layers[net->depth - 1]) return;
        for (int row = 0; row < BLOCK_ROWS; row++)
            for (int at = 0; at < width; at += WIDTH_STEP)
                clamp_sixteen(block->units[row] + at, block->outputs[row] + at);
        for (listed = 0; listed < width / 2; listed++) active[listed] = (uint16_t)(2 * listed);
    }
}

#endif
