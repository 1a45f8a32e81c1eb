/* The loops of training that numpy has no quick way to do. They are plain, and each path's compiler flags widen them.
 *
 * In training the first layer is cut into tiles of TILE units, so that one tile and its gradient stay in the cache.
 * A tile has a row for each level of each slot, as the table in forward.h does. */
#ifndef NARDY_LEARNING_H
#define NARDY_LEARNING_H

#include <math.h>

#include "nardy_core/engine/network/forward.h"

enum { TILE = FIRST_WIDTH_STEP };

typedef struct { float rate, decay, mean_memory, square_memory, damping; } adam_t;

/* Sample s uses the rows from starts[s] up to starts[s + 1] in `rows`. */
typedef struct {
    const uint16_t *rows;
    const int32_t *starts;
    int count;
} samples_t;

static inline void sum_rows(const float *__restrict tile, const samples_t *samples, float *__restrict sums,
                            size_t stride) {
    for (int sample = 0; sample < samples->count; sample++, sums += stride) {
        float total[TILE] = {0};
        for (int at = samples->starts[sample]; at < samples->starts[sample + 1]; at++) {
            const float *row = tile + (size_t)samples->rows[at] * TILE;
            for (int i = 0; i < TILE; i++) total[i] += row[i];
        }
        for (int i = 0; i < TILE; i++) sums[i] = total[i];
    }
}

/* Turns gradients into the steps that Adam takes against them. `moments` is the means, then the mean squares. */
static inline void adam_steps(float *__restrict gradients, float *__restrict moments, size_t count,
                              const adam_t *given) {
    /* Without this floor, a weight that is never used has its moments sink into slow subnormal numbers. */
    const float least = 1e-30f;
    const adam_t adam = *given;
    for (size_t i = 0; i < count; i++) {
        float gradient = gradients[i], mean = moments[i], square = moments[count + i];
        moments[i] = mean = gradient + adam.mean_memory * (mean - gradient) + least;
        moments[count + i] = square = gradient * gradient + adam.square_memory * (square - gradient * gradient) + least;
        gradients[i] = adam.rate * mean / (sqrtf(square) + adam.damping);
    }
}

/* A row is the sum of a weight for each level up to its own, and of one that all the slot's levels share. Adam works
 * on those, so what a common level learns helps the rare ones. The shared weight has the place of level 0. */
static inline void learn_slot(float *__restrict rows, float *__restrict gradient, float *moments, const adam_t *adam) {
    const float shared_pace = 0.25f; /* It counts once for each level, so it takes shorter steps. */
    float change[TILE] = {0}, kept = 1 - adam->rate * adam->decay;
    for (int level = LEVELS - 2; level > 0; level--)
        for (int i = 0; i < TILE; i++) gradient[level * TILE + i] += gradient[(level + 1) * TILE + i];
    for (int level = 1; level < LEVELS; level++)
        for (int i = 0; i < TILE; i++) gradient[i] += gradient[level * TILE + i];
    adam_steps(gradient, moments, LEVELS * TILE, adam);
    for (int level = 1; level < LEVELS; level++) {
        for (int i = 0; i < TILE; i++) {
            change[i] += gradient[level * TILE + i] + shared_pace * gradient[i];
            rows[level * TILE + i] = kept * rows[level * TILE + i] - change[i];
        }
    }
}

/* One step of Adam on a tile, given the loss's gradient by each sample's sums. `gradient` is room for a tile. */
static inline void learn_tile(float *tile, float *moments, int slots, const samples_t *samples,
                              const float *__restrict errors, size_t stride, float *__restrict gradient,
                              const adam_t *adam) {
    const size_t slot_size = LEVELS * TILE;
    memset(gradient, 0, slots * slot_size * sizeof(float));
    for (int sample = 0; sample < samples->count; sample++, errors += stride) {
        for (int at = samples->starts[sample]; at < samples->starts[sample + 1]; at++) {
            float *row = gradient + (size_t)samples->rows[at] * TILE;
            for (int i = 0; i < TILE; i++) row[i] += errors[i];
        }
    }
    for (int slot = 0; slot < slots; slot++)
        learn_slot(tile + slot * slot_size, gradient + slot * slot_size, moments + 2 * slot * slot_size, adam);
}

#endif
