"""Extensions built against whichever nardy_core is importable: the two examples, and a probe of every entry."""

import ctypes
import os
import shutil
import subprocess
import sys
import sysconfig
import threading
from pathlib import Path

import numpy as np
import pytest

import nardy_core as nardy
from extensions import PACKAGES, build, built_probe, load
from nardy_core import actions, batch, bots, table
from nardy_core.cli._workload import random_stages
from nardy_core.position import every_mix, rule_set_of_mix

pytest.importorskip("Cython")
pytest.importorskip("setuptools")

HERE = Path(__file__).parent
EXAMPLES = HERE.parents[1] / "python" / "examples" / "native"
RULES = [rules.name for rules in nardy.RULE_SETS]
START = nardy.Position.start().to_bytes()


@pytest.fixture(scope="module")
def examples(tmp_path_factory):
    return build(shutil.copytree(EXAMPLES, tmp_path_factory.mktemp("examples"), dirs_exist_ok=True))


@pytest.fixture(scope="module", params=["perft_in_c", "perft_in_cython"])
def example(request, examples):
    return load(examples, request.param)


@pytest.fixture(scope="module")
def probe(tmp_path_factory):
    return built_probe(HERE / "capi_probe.pyx", tmp_path_factory.mktemp("probe"))


def test_an_example_gets_the_right_perft(example):
    assert [example.perft(nardy.Position.start(), depth) for depth in range(4)] == [1, 22, 484, 35387]
    for position in [*map(nardy.Position.start, RULES), nardy.Position.parse("gulbar 3,1/2 w")]:
        assert example.perft(position, 2) == nardy.perft(position, 2)
    with pytest.raises(TypeError, match="a Position is needed"):
        example.perft(START, 1)


def test_an_example_counts_with_the_gil_released(example):
    """With no forced switches, the thread that starts a worker runs again only when the worker lets go of the GIL."""
    leaves, starter_has_run, interval = [], [], sys.getswitchinterval()

    def count_until_the_starter_runs():
        while not starter_has_run and len(leaves) < 200:
            leaves.append(example.perft(nardy.Position.start(), 4))

    worker = threading.Thread(target=count_until_the_starter_runs)
    sys.setswitchinterval(1000)
    try:
        worker.start()
        starter_has_run.append(True)
        worker.join()
    finally:
        sys.setswitchinterval(interval)
    assert len(leaves) < 200
    assert set(leaves) == {2413925}


@pytest.mark.parametrize("rules", RULES)
def test_every_entry_agrees_with_the_python_api(probe, rules):
    for ending in nardy.Ending:
        assert probe.start(probe.RULES[rules], probe.ENDINGS[ending]) == nardy.Position.start(rules, ending).to_bytes()
    stages = random_stages(rules, 1, seed=4)
    masks, ends = actions.mask(*stages), batch.playouts(stages.rows, seed=7).tolist()
    for row, (position, roll) in enumerate(stages.calls()):
        raw, dice, plays = probe.from_python(position), roll or (0, 0), position.plays(roll)
        assert (raw, probe.to_python(raw), probe.position_fault(raw)) == (position.to_bytes(), position, None)
        boards = [
            [position.borne_off(side), *(position.checkers(side).get(at, 0) for at in range(1, 26))] for side in (0, 1)
        ]
        assert probe.fields(raw) == (probe.RULES[rules], probe.ENDINGS["normal"], position.turn, position.owed, boards)
        assert probe.playout(raw, 7, row) == ends[row]
        for room in (len(plays), probe.PLAY_ROOM):
            out = bytearray(32 * room) + b"untouched"
            assert probe.successors(raw, *dice, out, room) == probe.count(raw, *dice) == len(plays)
            assert out.startswith(b"".join(play.position.to_bytes() for play in plays))
            assert out.endswith(b"untouched")
        assert probe.take_actions(raw, *dice, b"") == sum(1 << int(action) for action in np.flatnonzero(masks[row]))
        for play in plays[:1]:
            assert probe.take_actions(raw, *dice, bytes(actions.encode(play, roll))) == play.position.to_bytes()


@pytest.mark.parametrize(
    ("text", "kind", "winner", "points"),
    [
        ("classic 1/1 w", None, -1, 0),
        ("classic -/1 b", "oin", 0, 1),
        ("classic 6:15/- w", "mars", 1, 2),
        ("short -/bar:15 b", "koks", 0, 3),
        ("classic -/- w ending=draw", "draw", -1, 0),
        ("crazy 19:9,6,5,4,3,2,1/19:9,6,5,4,3,2,1 w", "stalemate", -1, 0),
        ("classic -/1 b ending=giveaway", "giveaway", 1, 1),
    ],
)
def test_outcomes(probe, text, kind, winner, points):
    assert probe.outcome(nardy.Position.parse(text).to_bytes()) == (probe.KINDS[kind], winner, points)


@pytest.mark.parametrize(("raw", "error"), [(None, "argument"), (bytes(32), "position"), (b"\xff" * 32, "position")])
def test_every_entry_refuses_a_bad_position(probe, raw, error):
    results = [probe.fields(raw), probe.outcome(raw), probe.count(raw, 6, 5), probe.playout(raw, 1, 0)]
    results += [probe.successors(raw, 6, 5, bytearray(320), 10), probe.take_actions(raw, 6, 5, b"")]
    assert set(results) == {error}
    assert probe.position_fault(raw)
    with pytest.raises(nardy.NardyError):
        probe.to_python(raw)


def test_every_entry_refuses_other_bad_arguments(probe):
    for dice in [(0, 1), (1, 7), (-1, 1), (1, 2**31 - 1)]:
        assert probe.count(START, *dice) == probe.successors(START, *dice, bytearray(320), 10) == "roll"
        assert probe.take_actions(START, *dice, b"") == "roll"
    assert {probe.start(*given) for given in [(-1, 0), (len(RULES), 0), (0, -1), (0, 3)]} == {"argument"}
    assert [probe.successors(START, 6, 5, bytearray(), room) for room in (0, -1)] == ["room", "argument"]
    assert {probe.take_actions(START, 6, 5, bytes(taken)) for taken in ([0], [87], [23, 48], [23, 42, 12])} == {
        "action"
    }
    assert probe.with_null_outputs(START) == {"argument"}
    assert (probe.ACTION_COUNT, probe.PASS_ACTION) == (actions.COUNT, actions.PASS)


@pytest.mark.parametrize(("depth", "step"), [(0, 3), (1, 20), (2, 150)])
@pytest.mark.parametrize("rules", ["short", "giul"])
def test_the_network_agrees_with_the_python_api(probe, rules, depth, step):
    probe.load_networks()
    rows, rolls = (column[::step] for column in random_stages(rules, 3))
    rows = np.append(rows[1:], batch.playouts(rows[:1], seed=1))
    wanted = bots.chances(rows, depth=depth), batch.count(rows, rolls), bots.choose(rows, rolls, depth=depth)
    for row, roll, chances, count, child in zip(rows, rolls, *wanted, strict=True):
        assert probe.chances(row.tobytes(), depth) == chances.tolist()
        assert probe.choose(row.tobytes(), *roll, depth) == (count, child.tobytes())


def test_the_network_refuses_bad_arguments(probe):
    probe.load_networks()
    assert [probe.chances(None, 0), probe.chances(START, -1), probe.choose(START, 6, 5, 5)] == ["argument"] * 3
    assert [probe.chances(bytes(32), 0), probe.choose(bytes(32), 6, 5, 0)] == ["position"] * 2
    assert probe.choose(START, 7, 5, 0) == "roll"


def test_the_network_must_be_loaded_first(probe):
    code = f"import capi_probe as p; print(p.chances({START}, 0), p.choose({START}, 6, 5, 0), sep=', ')"
    folders = os.pathsep.join([str(Path(probe.__file__).parent), str(Path(nardy.__file__).resolve().parents[1])])
    printed = subprocess.check_output([sys.executable, "-c", code], env=os.environ | {"PYTHONPATH": folders}, text=True)
    assert printed == "not loaded, not loaded\n"


@pytest.mark.parametrize(("version", "size", "message"), [(2, 4096, "build it again"), (1, 16, "upgrade nardy_core")])
def test_an_extension_refuses_a_table_that_it_was_not_built_for(probe, monkeypatch, version, size, message):
    table, name = (ctypes.c_uint32 * 2)(version, size), b"nardy_core._capi.table"
    signature = ctypes.PYFUNCTYPE(ctypes.py_object, ctypes.c_void_p, ctypes.c_char_p, ctypes.c_void_p)
    monkeypatch.setattr(name.decode(), signature(("PyCapsule_New", ctypes.pythonapi))(table, name, None))
    with pytest.raises(ImportError, match=message):
        probe.import_again()


def test_house_rules(probe):
    assert len(probe.HOUSE_RULES) == 10
    for rules in map(rule_set_of_mix, every_mix()):
        base, bits = RULES.index(rules.base.name), sum(probe.HOUSE_RULES[name] for name in rules.house_rules)
        raw = probe.start(base | bits, 1)
        assert raw == nardy.Position.start(rules.name, "draw").to_bytes()
        found = probe.fields(raw)
        assert (found[0], probe.house_rules(raw), found[4][0][0]) == (base, bits, 0)
    assert probe.start(RULES.index("short") | probe.HOUSE_RULES["koks"], 0) == probe.start(-1, 0) == probe.start(0, 3)
    assert probe.house_rules(bytes(32)) == probe.fields(bytes(32))


def test_a_position_from_a_board(probe, situations):
    for position, _ in situations[:300]:
        game = probe.RULES[position.rules], probe.ENDINGS["normal"], position.turn
        plain = nardy.Position(*map(position.checkers, nardy.Side), rules=position.rules, turn=position.turn)
        assert probe.from_board(*game, *(bytes(position.counts(side)) for side in nardy.Side)) == plain.to_bytes()
    one, short = bytes([0, 1, *[0] * 24]), probe.RULES["short"]
    for count in (16, 255):
        refused = probe.from_board(short, 0, 0, one, bytes([0, 0, count, *[0] * 23]))
        assert refused == ("position", "a side has at most 15 checkers")
    assert probe.from_board(short, 0, 0, one, bytes([*[0] * 24, 1, 0]))[1] == "a point is held by both sides"
    assert {probe.from_board(*game, one, one) for game in ((99, 0, 0), (short, 3, 0), (short, 0, 2))} == {"argument"}


@pytest.mark.parametrize("depth", [0, 1])
def test_chances_for_many_rows(probe, stages, depth):
    probe.load_networks()
    rows, out = stages[0][:77], bytearray(77 * 7 * 4) + b"untouched"
    assert probe.many_chances(rows.tobytes(), depth, out) is None
    assert out == bots.chances(rows, depth=depth).tobytes() + b"untouched"
    assert probe.many_chances(rows[:40].tobytes() + bytes(32), depth, out) == "position"
    assert probe.many_chances(b"", depth, out) is None


def test_the_cube(probe):
    position = nardy.Position.parse("short 6,5,1/6:2,5:2 w")
    none = dict.fromkeys(("cube_owner", "cube_limit", "length", "crawford", "jacoby", "beavers"), 0) | {"score": (0, 0)}
    for stakes, state in (
        (None, None),
        (none | {"cube": 1, "beavers": 1}, table.MatchState(beavers=True)),
        (
            none | {"cube": 2, "length": 7, "score": (1, 4)},
            table.MatchState(cube=2, cube_owner=0, length=7, score=(1, 4)),
        ),
    ):
        found, wanted = probe.cube(position.to_bytes(), stakes, 1), bots.Advisor(depth=1).cube(position, state)
        answer = ["take", "drop", "beaver"].index(wanted.answer)
        assert [*found.values()] == [
            wanted.no_double,
            wanted.take,
            wanted.drop,
            wanted.doubles,
            answer,
            [*wanted.chances],
        ]
    for stakes, depth, message in (
        (none | {"cube": 2, "cube_owner": 1}, 0, "cannot double"),
        (none | {"cube": 3}, 0, "power of two"),
        (None, 5, "depth must be"),
    ):
        with pytest.raises(nardy.NardyError, match=message):
            probe.cube(position.to_bytes(), stakes, depth)


@pytest.mark.skipif(not sysconfig.get_config_var("Py_ENABLE_SHARED"), reason="needs Python as a shared library")
def test_a_c_program_that_embeds_it(tmp_path):
    folder, library = sysconfig.get_config_vars("LIBDIR", "LDVERSION")
    headers = [f"-I{path}" for path in (nardy.get_include(), sysconfig.get_path("include"))]
    linking = [f"-L{folder}", f"-Wl,-rpath,{folder}", f"-lpython{library}"]
    subprocess.run(
        ["cc", "-Wall", "-Werror", EXAMPLES / "embedding.c", *headers, *linking, "-o", tmp_path / "a"], check=True
    )
    paths = {"PYTHONHOME": sys.base_prefix, "PYTHONPATH": os.pathsep.join([PACKAGES, sysconfig.get_path("platlib")])}
    printed = subprocess.check_output([tmp_path / "a"], env=os.environ | paths, text=True).splitlines()
    position = nardy.Position.parse("short 6,5,1/6:2,5:2 w")
    wins = bots.chances(batch.pack(play.position for play in position.plays("61")), depth=1)[:, 0]
    assert printed == [f"6-1 has {len(wins)} plays, and the best wins {wins.max():.1%}", "at 2-3 to 7: double, drop"]
