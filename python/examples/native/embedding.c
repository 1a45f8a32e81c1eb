/* A C program that embeds nardy_core: it sets up a backgammon race, ranks a roll's plays, and asks about the cube.
 * With the virtual environment that holds nardy_core active:
 *
 *     cc embedding.c -I "$(python -c 'import nardy_core; print(nardy_core.get_include())')" \
 *         $(python3-config --includes --ldflags --embed) -o embedding && ./embedding
 */
#include <nardy_core.h>

#include <stdio.h>

static nardy_position plays[NARDY_PLAY_ROOM];
static float chances[NARDY_PLAY_ROOM][7];

static int fail(const char *why) {
    if (PyErr_Occurred()) PyErr_Print();
    fprintf(stderr, "%s\n", why);
    return 1;
}

static int advise(const nardy_api *nardy) {
    const uint8_t white[26] = {[6] = 1, [5] = 1, [1] = 1}, black[26] = {[6] = 2, [5] = 2};
    nardy_position position;
    if (nardy->from_board(NARDY_SHORT, NARDY_ENDING_NORMAL, NARDY_WHITE, white, black, &position))
        return fail(nardy->position_fault(&position));

    int count = nardy->successors(&position, 6, 1, plays, NARDY_PLAY_ROOM), best = 0;
    if (count < 0 || nardy->many_chances(plays, count, 1, chances[0])) return fail("the plays cannot be judged");
    for (int play = 1; play < count; play++)
        if (chances[play][0] > chances[best][0]) best = play; /* Both have borne off, so every win is a plain one. */
    printf("6-1 has %d plays, and the best wins %.1f%%\n", count, 100 * chances[best][0]);

    const nardy_stakes stakes = {.cube = 1, .length = 7, .score = {2, 3}};
    const char *answers[] = {[NARDY_TAKE] = "take", [NARDY_DROP] = "drop", [NARDY_BEAVER] = "beaver"};
    nardy_cube cube;
    if (nardy->cube(&position, &stakes, 2, &cube)) return fail("the cube cannot be judged");
    printf("at 2-3 to 7: %s, %s\n", cube.doubles ? "double" : "no double", answers[cube.answer]);
    return 0;
}

int main(void) {
    Py_Initialize();
    const nardy_api *nardy = nardy_import();
    int status = nardy && !nardy->load_networks() ? advise(nardy) : fail("nardy_core cannot be loaded");
    return Py_FinalizeEx() ? 1 : status;
}
