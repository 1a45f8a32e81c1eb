"""Declarations for forward.h and learning.h. Call their functions through `path`, which has them at their fastest."""

from libc.stdint cimport int16_t, int32_t, uint16_t

from nardy_core.kernel.bits cimport side_t


cdef extern from "nardy_core/engine/network/forward.h" nogil:
    enum:
        PARTS, PART_SLOTS, PART_STRIDE, LEVELS, FIRST_WIDTH_STEP, WIDTH_STEP, MOST_UNITS, MOST_LATER_UNITS, MOST_LAYERS
        BLOCK_ROWS

    ctypedef struct sight_t:
        side_t parts[PARTS]

    ctypedef struct layer_t:
        const int16_t* weights
        const int32_t* biases
        int width
        int shift

    ctypedef struct net_t:
        const int16_t* table
        const int16_t* biases
        int width
        int depth
        int parts
        layer_t layers[MOST_LAYERS]

    ctypedef struct first_layer_t:
        pass

    ctypedef struct block_t:
        int16_t units[BLOCK_ROWS][MOST_UNITS]
        int32_t outputs[BLOCK_ROWS][MOST_LATER_UNITS]

    void begin_first_layer(const net_t* net, first_layer_t* layer)
    void update_first_layer(const net_t* net, int width, int parts, first_layer_t* layer, const sight_t* sight)
    int32_t lone_output(const net_t* net, int width, const first_layer_t* layer)
    void take_first_layer(const net_t* net, const first_layer_t* layer, block_t* block, int row)
    void run_layers(const net_t* net, block_t* block)


cdef extern from "nardy_core/engine/network/learning.h" nogil:
    enum:
        TILE

    ctypedef struct adam_t:
        float rate
        float mean_memory
        float square_memory
        float damping

    ctypedef struct samples_t:
        const uint16_t* rows
        const int32_t* starts
        int count
        int slots

    void sum_rows(const samples_t* samples, const float* weights, float* sums, size_t width, float* tile)
    void spread_errors(const samples_t* samples, const float* errors, float* gradient, size_t width, float* tile)
    void adam_steps(float* gradients, float* moments, size_t count, const adam_t* adam)
