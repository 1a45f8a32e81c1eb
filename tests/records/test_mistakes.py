"""The export of mistakes, from a review and from its tables."""

import csv
import io
import shutil

import pytest
from click.testing import CliRunner

from nardy_core import bots, ids, records
from nardy_core.cli import main
from places import GOLDEN

NAMES = ("=cmd|<b>Анна</b>", "007")


def nardy(*arguments, status=0, **options):
    result = CliRunner().invoke(main, [*map(str, arguments)], **options)
    assert result.exit_code == status, (result.output, result.exception)
    return result.stderr if status else result.stdout


def played(folder, rules, length):
    players, path = (bots.Player(2, seed=1), bots.Player(1, seed=1)), folder / f"{rules}.jsonl"
    records.write(records.selfplay(2, rules=rules, bots=players, players=NAMES, match_length=length, seed=2), path)
    return path


@pytest.fixture(scope="module")
def match(tmp_path_factory):
    return played(tmp_path_factory.mktemp("mistakes"), "short", 5)


@pytest.fixture(scope="module")
def review(match):
    return records.review(match, depth=0)


@pytest.mark.parametrize(("rules", "length"), [("short", 5), ("short", 0), ("giul", 3)])
def test_a_review_and_its_tables_have_the_same_mistakes(tmp_path, rules, length):
    pytest.importorskip("pyarrow")
    path = played(tmp_path, rules, length)
    records.analyze(path, review=True, depth=0, out=tmp_path / "tables")
    found = records.mistakes(records.review(path, depth=0), least=0.02)
    assert found == records.mistakes(tmp_path / "tables", least=0.02)
    assert {"play", "double"} <= {mistake.kind for mistake in found}


def test_an_xgid_sets_the_problem_that_the_review_rated(review):
    found, advisor = records.mistakes(review, least=0.02), bots.Advisor(depth=0)
    assert {mistake.kind for mistake in found} == {"play", "double", "take"}
    for mistake, line in zip(found, records.export(found, "xgid").splitlines(), strict=True):
        position, state = ids.read(line)
        if mistake.kind == "play":
            losses = {str(advice.play): advice.loss for advice in advisor.plays(position, state=state)}
            assert (losses[mistake.best], losses[mistake.made]) == pytest.approx((0, mistake.loss), abs=2e-4)
        else:
            cube = advisor.cube(position, state)
            gap = cube.take - 1 if mistake.kind == "take" else min(cube.take, 1) - cube.no_double
            assert (abs(gap), state.offer) == (
                pytest.approx(mistake.loss, abs=1e-5),
                {"take": "double"}.get(mistake.kind),
            )


def test_they_are_chosen_by_player_size_kind_and_number(review):
    every = records.mistakes(review, least=0.03)
    assert [one.loss for one in every] == sorted((one.loss for one in review.decisions if one.grade), reverse=True)
    assert records.mistakes(review, player="007", least=0.1) == [
        m for m in every if m.player == "007" and m.loss >= 0.1
    ]
    assert records.mistakes(review, kind="cube", least=0.03, top=2) == [m for m in every if m.kind != "play"][:2]


def test_positions_go_straight_into_hint(match):
    lines = nardy("mistakes", match, "--depth", 0, "--kind", "play", "--top", 3)
    assert nardy("hint", "-", "--json", "--depth", 0, input=lines).count('"plays"') == 3


def test_names_stay_text(review):
    found = records.mistakes(review)
    rows = list(csv.DictReader(io.StringIO(records.export(found, "csv").removeprefix("\ufeff"))))
    assert {row["player"] for row in rows} == {f"'{name}" for name in NAMES}
    assert [float(row["loss"]) for row in rows] == [mistake.loss for mistake in found]
    assert all(row["made"][3:5] == ": " for row in rows if row["kind"] == "play" and row["made"].count("-") == 1)
    problems, answers = records.export(found, "html", language="ru").split('id="answers"')
    assert problems.count("<svg") == answers.count("<li>") == len(found)
    assert "<b>Анна" not in answers
    assert "&lt;b&gt;Анна" in answers
    assert found[0].best not in problems


def test_a_file_is_named_by_its_suffix_and_not_replaced_unasked(match, tmp_path):
    out, command = tmp_path / "mistakes.csv", ["mistakes", match, "--depth", 0, "--top", 2, "--out"]
    nardy(*command, out)
    assert out.read_text(encoding="utf-8-sig").startswith("player,opponent,")
    assert "--force" in nardy(*command, out, status=2)
    nardy(*command, out, "--force", "--format", "xgid")
    assert out.read_text().count("XGID=") == 2
    assert "one of the files to read" in nardy(*command, match, "--force", status=2)


def test_the_tables_of_an_earlier_release_serve(tmp_path):
    pytest.importorskip("pyarrow")
    found = records.mistakes(shutil.copytree(GOLDEN / "review-v2", tmp_path / "old"), least=0.001)
    assert found
    assert all(mistake.xgid for mistake in found)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"player": "Anna"}, "nobody is called 'Anna': the players are '007'"),
        ({"kind": "plays"}, "kind must be"),
        ({"least": 0}, "above 0"),
        ({"least": float("nan")}, "above 0"),
        ({"top": 0}, "top must be"),
    ],
)
def test_a_bad_choice_is_refused(review, options, message):
    with pytest.raises(records.RecordError, match=message):
        records.mistakes(review, **options)


def test_what_cannot_be_exported_says_why(tmp_path):
    pytest.importorskip("pyarrow")
    path, tables = played(tmp_path, "classic", None), tmp_path / "tables"
    assert "no XGID can hold" in nardy("mistakes", path, "--depth", 0, "--format", "xgid", status=2)
    with pytest.raises(records.RecordError, match="no finished analysis"):
        records.mistakes(tmp_path)
    records.analyze(path, out=tables)
    assert "holds no review" in nardy("mistakes", tables, status=2)
    assert "reviewed already" in nardy("mistakes", tables, "--depth", 1, status=2)
    next((tables / "plays").iterdir()).write_bytes(b"junk")
    assert "is damaged" in nardy("mistakes", tables, status=2)
