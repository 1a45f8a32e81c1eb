"""Calls on a thread with 128 KB of stack, which is musl's default."""

import platform
from textwrap import dedent, indent

import pytest

from places import DOCS

from .fresh_process import printed_by, unsanitized

pytestmark = unsanitized

# The examples of the other pages run other libraries, whose needs are their own.
PAGES = sorted(page.name for page in DOCS.glob("*.md") if page.stem not in ("adapters", "analysis", "native"))


def on_a_small_stack(body, kilobytes=128):
    definition = "def body():\n" + indent(dedent(body), "    ")
    return printed_by(
        f"{definition}\nthreading.stack_size({kilobytes} * 1024)\n"
        "thread = threading.Thread(target=body)\nthread.start(), thread.join()"
    )


def test_the_examples_of_the_docs(tmp_path):
    body = f"""
    import doctest, pathlib, re
    os.chdir({str(tmp_path)!r})
    runner = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS)
    for page in {PAGES}:
        text = pathlib.Path({str(DOCS)!r}, page).read_text(encoding="utf-8")
        examples = "\\n".join(re.findall(r"^```pycon\\n(.*?)^```", text, re.DOTALL | re.MULTILINE))
        runner.run(doctest.DocTestParser().get_doctest(examples, {{}}, page, None, 0))
    print(runner.tries > 100, runner.failures)
    """
    assert on_a_small_stack(body) == ["True", "0"]


def test_the_widest_rolls_and_the_deepest_searches():
    body = """
    from nardy_core import actions
    from nardy_core.adapters import bgsage, gnubg_nn
    wide = nardy.Position.parse("short 24,22,20,18,16,14,12,10,8,6,5,4,3,2:2/24:2 w")
    plays, many = wide.plays((1, 1)), batch.pack([wide] * 3)
    print(len(plays) == len(bots.rank_plays(wide, (1, 1))) == batch.count(many, [(1, 1)] * 3)[0] > 1000)
    print(wide.play(str(plays[-1]), (1, 1)) == plays[-1].position, len(wide.begin((1, 1)).next_steps) > 0)
    print(actions.mask(many, [(1, 1)] * 3).any(), nardy.perft(wide, 1) == len(batch.expand(many[:1]).children))
    print(len(gnubg_nn.moves([[0] * 25, [1] * 15 + [0] * 10], 1, 1)) > 500, is_right(2))
    print(len(bgsage.possible_moves([0, *[1] * 15, *[0] * 8, -2, 0], 1, 1)) > 500)

    def give_up(leaves):
        raise LookupError
    try:
        bots.search(rows[:1], give_up, depth=32)
    except LookupError:
        print(True)
    """
    assert set(on_a_small_stack(body)) == {"True"}


@pytest.mark.skipif(platform.machine() == "aarch64", reason="glibc starts no thread with less than 128 KB there")
def test_a_batch_on_two_threads_needs_half_of_that():
    assert on_a_small_stack("print(is_right(2))", 64) == ["True"]


@pytest.mark.parametrize(
    "call",
    [
        "table.loads('[' * 100_000)",
        """table.loads('{"a":' * 900 + '1' + '}' * 900)""",
        """read('deep.jsonl', '{"a":' + '[' * 100_000)""",
        "read('deep.sgf', '(;GM[6]' + '(;B[]' * 100_000)",
    ],
)
def test_deeply_nested_input_is_refused(call, tmp_path):
    body = f"""
    import pathlib
    from nardy_core import records, table
    def read(name, text):
        pathlib.Path({str(tmp_path)!r}, name).write_text(text)
        return [record.findings for record in records.read({str(tmp_path)!r})]
    try:
        print(all({call}))
    except nardy.NardyError:
        print(True)
    """
    assert on_a_small_stack(body) == ["True"]
