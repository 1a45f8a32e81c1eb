/* Perft through nardy_core's C API, with the GIL released. */
#include <nardy_core.h>

#define MAX_DEPTH 16

static const nardy_api *nardy;

/* `children` has NARDY_PLAY_ROOM entries for each ply that is left. The position is valid, so no call can fail. */
static uint64_t count_leaves(const nardy_position *position, int depth, nardy_position *children) {
    nardy_fields fields;
    uint64_t leaves = 0;
    if (depth == 0) return 1;
    nardy->fields(position, &fields);
    /* Owed dice take the place of the 21 rolls. */
    for (int first = 1; first <= (fields.owed_steps ? 1 : 6); first++) {
        for (int second = 1; second <= first; second++) {
            int count = nardy->successors(position, first, second, children, NARDY_PLAY_ROOM);
            if (count == 0) return 1; /* The game is over. */
            for (int i = 0; i < count; i++) leaves += count_leaves(&children[i], depth - 1, children + NARDY_PLAY_ROOM);
        }
    }
    return leaves;
}

static PyObject *perft(PyObject *module, PyObject *args) {
    PyObject *given;
    nardy_position position, *children;
    uint64_t leaves;
    int depth;
    if (!PyArg_ParseTuple(args, "Oi", &given, &depth) || nardy->from_python(given, &position) < 0) return NULL;
    if (depth < 0 || depth > MAX_DEPTH) return PyErr_Format(PyExc_ValueError, "the depth is 0 to %d", MAX_DEPTH);
    if (!(children = PyMem_New(nardy_position, (size_t)depth * NARDY_PLAY_ROOM))) return PyErr_NoMemory();
    Py_BEGIN_ALLOW_THREADS
    leaves = count_leaves(&position, depth, children);
    Py_END_ALLOW_THREADS
    PyMem_Free(children);
    return PyLong_FromUnsignedLongLong(leaves);
}

static PyMethodDef methods[] = {{"perft", perft, METH_VARARGS, "perft(position, depth)"}, {NULL, NULL, 0, NULL}};
static PyModuleDef definition = {PyModuleDef_HEAD_INIT, "perft_in_c", NULL, -1, methods};

PyMODINIT_FUNC PyInit_perft_in_c(void) {
    nardy = nardy_import();
    PyObject *module = nardy ? PyModule_Create(&definition) : NULL;
#ifdef Py_GIL_DISABLED
    /* A free-threaded Python would otherwise turn its GIL back on. */
    if (module) PyUnstable_Module_SetGIL(module, Py_MOD_GIL_NOT_USED);
#endif
    return module;
}
