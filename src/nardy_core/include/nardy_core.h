/* The C API of nardy_core. Compile with -I set to nardy_core.get_include(); there is nothing to link.
 *
 *     static const nardy_api *nardy;
 *     ...
 *     if (!(nardy = nardy_import())) return NULL;   // once, in the module's init function
 *
 * Every function checks its input, and all but four run without the GIL, on any number of threads. A thread's first
 * calls take working memory from the heap, which lasts until the thread ends. A call needs only a few KB of stack, or
 * 32 KB with a network. An output may be the same memory as an input, except in many_chances. */
#ifndef NARDY_CORE_H
#define NARDY_CORE_H

#include <Python.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Raised only by a change that breaks built extensions. New functions go at the end of the table and keep it. */
#define NARDY_ABI_VERSION 1
#define NARDY_CAPSULE_NAME "nardy_core._capi.table"

enum {
    NARDY_PLAY_ROOM = 3200, /* A buffer of this many positions holds any roll's plays, and is the fastest. */
    NARDY_ACTION_COUNT = 51,
    NARDY_PASS_ACTION = 50,
    NARDY_MAX_DEPTH = 4
};

/* What a function returns in place of a count or of zero. */
enum {
    NARDY_BAD_ARGUMENT = -1, /* A null pointer, a negative length, or an unknown game, ending or depth. */
    NARDY_BAD_POSITION = -2, /* position_fault says why. */
    NARDY_BAD_ROLL = -3,
    NARDY_NO_ROOM = -4,
    NARDY_ILLEGAL_ACTION = -5,
    NARDY_NO_MEMORY = -6, /* A thread could not get its working memory. */
    NARDY_NOT_LOADED = -7 /* load_networks has not been called. */
};

enum {
    NARDY_CLASSIC, NARDY_SPORT, NARDY_TBILISI, NARDY_GULBAR, NARDY_KHACHAPURI,
    NARDY_CRAZY, NARDY_CRAZY_GULBAR, NARDY_FEVGA, NARDY_GIUL, NARDY_SHORT
};
/* House rules join a rule set with |, as in NARDY_CLASSIC | NARDY_HOUSE_KOKS. */
enum {
    NARDY_HOUSE_CLEAN_STEPS = 1 << 21,
    NARDY_HOUSE_FIRST_ROLL_ANY = 1 << 22,
    NARDY_HOUSE_FIRST_ROLL_NONE = 1 << 23,
    NARDY_HOUSE_FREE_HEAD = 1 << 24,
    NARDY_HOUSE_HYPERGAMMON = 1 << 25,
    NARDY_HOUSE_KOKS = 1 << 26,
    NARDY_HOUSE_NACKGAMMON = 1 << 27,
    NARDY_HOUSE_NO_KOKS = 1 << 28,
    NARDY_HOUSE_WALLS_FREE = 1 << 29,
    NARDY_HOUSE_WALLS_HOME = 1 << 30
};
enum { NARDY_ENDING_NORMAL, NARDY_ENDING_DRAW, NARDY_ENDING_GIVEAWAY };
enum { NARDY_WHITE, NARDY_BLACK };
enum { NARDY_TAKE, NARDY_DROP, NARDY_BEAVER };
enum { NARDY_UNFINISHED, NARDY_OIN, NARDY_MARS, NARDY_KOKS, NARDY_DRAW, NARDY_STALEMATE, NARDY_GIVEAWAY };

/* The bytes of Position.to_bytes(), and one row of a batch array. Equal states are equal bytes. */
typedef struct {
    uint8_t bytes[32];
} nardy_position;

typedef struct {
    int32_t rules, ending, turn;  /* `rules` is the rule set alone, so that it can index a table. */
    int32_t owed_die, owed_steps; /* Both are zero when a roll is due. */
    uint8_t checkers[2][26];      /* By side, then by point in that side's own numbering: 0 is off, 25 the bar. */
} nardy_fields;

typedef struct {
    int32_t kind;
    int32_t winner; /* -1 without one. */
    int32_t points;
} nardy_outcome;

/* The cube and the score, as in MatchState. A side is NARDY_WHITE or NARDY_BLACK. */
typedef struct {
    int32_t cube, cube_owner; /* The owner is -1 while it is centred, and is ignored while it is at 1. */
    int32_t cube_limit;       /* 0 is the usual one. */
    int32_t length, score[2]; /* The length is 0 in money play. */
    int32_t crawford, jacoby, beavers;
} nardy_stakes;

/* As CubeDecision: values for the side on turn, where a dropped double is worth 1. */
typedef struct {
    double no_double, take, drop;
    int32_t doubles;
    int32_t answer; /* NARDY_TAKE, NARDY_DROP or NARDY_BEAVER */
    float chances[7];
} nardy_cube;

/* `first` and `second` are the dice, from 1 to 6. A position that owes dice ignores them. */
typedef struct {
    uint32_t abi_version;
    uint32_t size; /* Of this table in the installed release, in bytes. */

    /* These two need the GIL, and set a Python exception when they return -1 or NULL. */
    int (*from_python)(PyObject *position, nardy_position *out);
    PyObject *(*to_python)(const nardy_position *position);

    /* NULL for a valid position, or else the reason, which is never to be freed. */
    const char *(*position_fault)(const nardy_position *position);
    int (*start)(int rules, int ending, nardy_position *out);
    int (*fields)(const nardy_position *position, nardy_fields *out);
    int (*outcome)(const nardy_position *position, nardy_outcome *out);

    /* The number of legal plays. A pass is one, and a finished game has none. */
    int (*count)(const nardy_position *position, int first, int second);
    /* As `count`, and writes the position that each play leaves. All `room` entries of `out` may be overwritten. */
    int (*successors)(const nardy_position *position, int first, int second, nardy_position *out, size_t room);
    /* The end of a uniformly random game: that of row `index` in batch.playouts with this seed. */
    int (*playout)(const nardy_position *position, uint64_t seed, uint64_t index, nardy_position *out);

    /* Takes `length` actions of one play. Returns 0 with a bit in `legal` for each action that may come next, or 1
     * with the position after the play in `out` if the play is whole. In a finished game it returns 0 with no bits. */
    int (*take_actions)(const nardy_position *position, int first, int second, const uint8_t *actions, int length,
                        uint64_t *legal, nardy_position *out);

    /* Reads the shipped networks, for chances, choose and many_chances.
     * It needs the GIL, and returns 0, or -1 with an exception. */
    int (*load_networks)(void);
    /* As bots.chances, for one position before its roll: White's oin, mars and koks, Black's, and a draw. */
    int (*chances)(const nardy_position *position, int depth, float out[7]);
    /* As bots.choose: writes the position that the best play leaves, or a finished one as it is. Returns `count`. */
    int (*choose)(const nardy_position *position, int first, int second, int depth, nardy_position *out);

    /* The NARDY_HOUSE_ bits of a position, which are never negative. */
    int (*house_rules)(const nardy_position *position);

    /* A position before its roll, from each side's 26 counts as in nardy_fields. Those borne off are not read. For
     * checkers that cannot stand so, it returns NARDY_BAD_POSITION and writes bytes of which position_fault says why. */
    int (*from_board)(int rules, int ending, int turn, const uint8_t *white, const uint8_t *black, nardy_position *out);
    /* `chances` for `count` positions, seven floats each. Neighbours that are alike, as a roll's plays are, go faster. */
    int (*many_chances)(const nardy_position *positions, size_t count, int depth, float *out);
    /* As Advisor.cube, with null `stakes` for money play. It needs the GIL, but lets go of it while it searches, and
     * returns 0, or -1 with an exception. */
    int (*cube)(const nardy_position *position, const nardy_stakes *stakes, int depth, nardy_cube *out);
} nardy_api;

/* Needs the GIL. The table lasts as long as the process. On failure it returns NULL with an exception set. */
static inline const nardy_api *nardy_import(void) {
    PyObject *module = PyImport_ImportModule("nardy_core._capi");
    const nardy_api *api = module ? (const nardy_api *)PyCapsule_Import(NARDY_CAPSULE_NAME, 0) : NULL;
    Py_XDECREF(module);
    if (api && api->abi_version != NARDY_ABI_VERSION) {
        PyErr_Format(PyExc_ImportError,
                     "this extension was built for version %d of nardy_core's C API, and the installed release has "
                     "version %u: build it again", NARDY_ABI_VERSION, (unsigned)api->abi_version);
        return NULL;
    }
    if (api && api->size < sizeof(nardy_api)) {
        PyErr_SetString(PyExc_ImportError, "this extension was built for a newer release: upgrade nardy_core");
        return NULL;
    }
    return api;
}

#ifdef __cplusplus
}
#endif

#endif
