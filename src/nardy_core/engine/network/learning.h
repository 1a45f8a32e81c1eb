/* The loops of training that numpy has no quick way to do. They are plain, and each path's compiler flags widen them.
 *
 * In training the first layer is cut into tiles of TILE units, so that one tile stays in the cache. A tile has a row
 * for each level of each slot, as the table in forward.h does. The weights have a row for each level but 0, and the
 * tile's row is the sum of those up to its own. */
#ifndef NARDY_LEARNING_H
#define NARDY_LEARNING_H

#include <math.h>

#include "nardy_core/engine/network/forward.h"

enum { TILE = FIRST_WIDTH_STEP };

typedef struct { float rate, mean_memory, square_memory, damping; } adam_t;

/* Sample s uses the rows from starts[s] up to starts[s + 1] in `rows`. */
typedef struct {
    const uint16_t *rows;
    const int32_t *starts;
    int count, slots;
} samples_t;

/* Each sample's sums. `weights` and `sums` are TILE columns of arrays that have `width`, and `tile` is room for one. */
static inline void sum_rows(const samples_t *samples, const float *__restrict weights, float *__restrict sums,
                            size_t width, float *__restrict tile) {
    for (int slot = 0; slot < samples->slots; slot++) {
        float total[TILE] = {0};
        for (int level = 1; level < LEVELS; level++, weights += width)
            for (int i = 0; i < TILE; i++) tile[(slot * LEVELS + level) * TILE + i] = total[i] += weights[i];
    }
    for (int sample = 0; sample < samples->count; sample++, sums += width) {
        float total[TILE] = {0};
        for (int at = samples->starts[sample]; at < samples->starts[sample + 1]; at++) {
            const float *row = tile + (size_t)samples->rows[at] * TILE;
            for (int i = 0; i < TILE; i++) total[i] += row[i];
        }
        for (int i = 0; i < TILE; i++) sums[i] = total[i];
    }
}

/* The way back through `sum_rows`: from the loss's gradient by each sum to that by each weight. */
static inline void spread_errors(const samples_t *samples, const float *__restrict errors, float *__restrict gradient,
                                 size_t width, float *__restrict tile) {
    memset(tile, 0, (size_t)samples->slots * LEVELS * TILE * sizeof(float));
    for (int sample = 0; sample < samples->count; sample++, errors += width) {
        float error[TILE];
        for (int i = 0; i < TILE; i++) error[i] = errors[i];
        for (int at = samples->starts[sample]; at < samples->starts[sample + 1]; at++) {
            float *row = tile + (size_t)samples->rows[at] * TILE;
            for (int i = 0; i < TILE; i++) row[i] += error[i];
        }
    }
    for (int slot = 0; slot < samples->slots; slot++) {
        float total[TILE] = {0};
        for (int level = LEVELS - 1; level > 0; level--) {
            float *row = gradient + (slot * (LEVELS - 1) + level - 1) * width;
            for (int i = 0; i < TILE; i++) row[i] = total[i] += tile[(slot * LEVELS + level) * TILE + i];
        }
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

#endif
