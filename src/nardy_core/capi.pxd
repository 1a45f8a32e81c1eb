"""The C API for Cython. nardy_core.h, in the folder that `nardy_core.get_include()` names, describes each entry.

    from nardy_core.capi cimport nardy_api, nardy_import

    cdef const nardy_api* nardy = nardy_import()
"""

from libc.stdint cimport int32_t, uint8_t, uint32_t, uint64_t


cdef extern from "nardy_core.h":
    const char* NARDY_CAPSULE_NAME

    enum:
        NARDY_ABI_VERSION
        NARDY_PLAY_ROOM, NARDY_ACTION_COUNT, NARDY_PASS_ACTION, NARDY_MAX_DEPTH
        NARDY_BAD_ARGUMENT, NARDY_BAD_POSITION, NARDY_BAD_ROLL, NARDY_NO_ROOM, NARDY_ILLEGAL_ACTION, NARDY_NO_MEMORY
        NARDY_NOT_LOADED
        NARDY_CLASSIC, NARDY_SPORT, NARDY_TBILISI, NARDY_GULBAR, NARDY_KHACHAPURI
        NARDY_CRAZY, NARDY_CRAZY_GULBAR, NARDY_FEVGA, NARDY_GIUL, NARDY_SHORT
        NARDY_HOUSE_CLEAN_STEPS, NARDY_HOUSE_FIRST_ROLL_ANY, NARDY_HOUSE_FIRST_ROLL_NONE, NARDY_HOUSE_FREE_HEAD
        NARDY_HOUSE_HYPERGAMMON, NARDY_HOUSE_KOKS, NARDY_HOUSE_NACKGAMMON, NARDY_HOUSE_NO_KOKS
        NARDY_HOUSE_WALLS_FREE, NARDY_HOUSE_WALLS_HOME
        NARDY_ENDING_NORMAL, NARDY_ENDING_DRAW, NARDY_ENDING_GIVEAWAY
        NARDY_WHITE, NARDY_BLACK
        NARDY_TAKE, NARDY_DROP, NARDY_BEAVER
        NARDY_UNFINISHED, NARDY_OIN, NARDY_MARS, NARDY_KOKS, NARDY_DRAW, NARDY_STALEMATE, NARDY_GIVEAWAY

    ctypedef struct nardy_position:
        uint8_t bytes[32]

    ctypedef struct nardy_fields:
        int32_t rules
        int32_t ending
        int32_t turn
        int32_t owed_die
        int32_t owed_steps
        uint8_t checkers[2][26]

    ctypedef struct nardy_outcome:
        int32_t kind
        int32_t winner
        int32_t points

    ctypedef struct nardy_stakes:
        int32_t cube
        int32_t cube_owner
        int32_t cube_limit
        int32_t length
        int32_t score[2]
        int32_t crawford
        int32_t jacoby
        int32_t beavers

    ctypedef struct nardy_cube:
        double no_double
        double take
        double drop
        int32_t doubles
        int32_t answer
        float chances[7]

    ctypedef struct nardy_api:
        uint32_t abi_version
        uint32_t size

        int (*from_python)(object position, nardy_position* out) except -1
        object (*to_python)(const nardy_position* position)

        const char* (*position_fault)(const nardy_position* position) noexcept nogil
        int (*start)(int rules, int ending, nardy_position* out) noexcept nogil
        int (*fields)(const nardy_position* position, nardy_fields* out) noexcept nogil
        int (*outcome)(const nardy_position* position, nardy_outcome* out) noexcept nogil

        int (*count)(const nardy_position* position, int first, int second) noexcept nogil
        int (*successors)(
            const nardy_position* position, int first, int second, nardy_position* out, size_t room
        ) noexcept nogil
        int (*playout)(
            const nardy_position* position, uint64_t seed, uint64_t index, nardy_position* out
        ) noexcept nogil

        int (*take_actions)(
            const nardy_position* position, int first, int second, const uint8_t* actions, int length,
            uint64_t* legal, nardy_position* out
        ) noexcept nogil

        int (*load_networks)() except -1
        int (*chances)(const nardy_position* position, int depth, float* out) noexcept nogil
        int (*choose)(
            const nardy_position* position, int first, int second, int depth, nardy_position* out
        ) noexcept nogil

        int (*house_rules)(const nardy_position* position) noexcept nogil

        int (*from_board)(
            int rules, int ending, int turn, const uint8_t* white, const uint8_t* black, nardy_position* out
        ) noexcept nogil
        int (*many_chances)(const nardy_position* positions, size_t count, int depth, float* out) noexcept nogil
        int (*cube)(const nardy_position* position, const nardy_stakes* stakes, int depth, nardy_cube* out) except -1

    const nardy_api* nardy_import() except NULL
