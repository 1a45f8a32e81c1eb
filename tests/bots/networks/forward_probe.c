/* Prints what forward.h makes of made-up weights and sights, so that builds for different CPUs can be compared. */
#include <stdio.h>

#include "nardy_core/engine/network/forward.h"

enum { WIDTH = 448, SECOND = 112, THIRD = 16 };

static ALIGNED int16_t table[PARTS * PART_STRIDE][LEVELS][WIDTH], biases[WIDTH], weights[WIDTH * SECOND];
static ALIGNED int32_t later_biases[SECOND];

static int drawn(int limit) {
    static uint64_t state = 1;
    state = state * 6364136223846793005u + 1442695040888963407u;
    return (int)((state >> 33) % limit);
}

int main(void) {
    layer_t second = {weights, later_biases, SECOND, 5}, third = {weights, later_biases, THIRD, 3};
    net_t net = {&table[0][0][0], biases, WIDTH, 2, PARTS, {second, third}};
    first_layer_t first_layer;
    block_t block;
    sight_t sight = {0};
    for (int unit = 0; unit < WIDTH; unit++) {
        biases[unit] = (int16_t)(drawn(4000) - 4500);
        for (int slot = 0; slot < PARTS * PART_STRIDE; slot++)
            for (int level = 1; level < LEVELS && slot % PART_STRIDE < PART_SLOTS; level++)
                table[slot][level][unit] = (int16_t)(drawn(801) - 400);
    }
    for (int at = 0; at < WIDTH * SECOND; at++) weights[at] = (int16_t)(drawn(257) - 128);
    for (int at = 0; at < SECOND; at++) later_biases[at] = drawn(20000) - 10000;
    begin_first_layer(&net, &first_layer);
    for (int round = 0; round < 20; round++) {
        for (int row = 0; row < BLOCK_ROWS; row++) {
            for (int changes = drawn(24); changes; changes--) {
                int byte = drawn(PARTS) * PART_STRIDE / 2 + drawn(PART_SLOTS / 2);
                ((uint8_t *)&sight)[byte] = (uint8_t)drawn(256);
            }
            update_first_layer(&net, WIDTH, PARTS, &first_layer, &sight);
            take_first_layer(&net, &first_layer, &block, row);
            printf("%d\n", lone_output(&net, WIDTH, &first_layer));
        }
        run_layers(&net, &block);
        for (int at = 0; at < BLOCK_ROWS * THIRD; at++) printf("%d\n", block.outputs[at / THIRD][at % THIRD]);
    }
    return 0;
}
