import json
import runpy
from xml.etree import ElementTree

import pytest
from click.testing import CliRunner

from places import ROOT

SVG = "{http://www.w3.org/2000/svg}"


@pytest.fixture
def draw(tmp_path):
    command = runpy.run_path(str(ROOT / "benchmarks" / "chart.py"))["main"]

    def invoke(run, group):
        arguments = ["-", str(tmp_path / "chart.svg"), "--group", group]
        return CliRunner().invoke(command, arguments, input=run, catch_exceptions=False)

    return invoke


def run_of(group, **rates):
    rows = [{"label": label, "per_second": rate, "ratio": rate / rates["peer"]} for label, rate in rates.items()]
    return json.dumps({"benchmarks": [{"group": group, "extra_info": row} for row in rows]})


def test_bars_are_in_proportion_and_show_the_ratio(draw, tmp_path):
    assert draw(run_of("a & b", peer=500_000, perft=1_500_000), "a & b").exit_code == 0
    chart = ElementTree.parse(tmp_path / "chart.svg")
    _, *bars = (int(bar.get("width")) for bar in chart.iter(f"{SVG}rect"))
    assert bars == [330, 110]
    words = [" ".join(text.itertext()) for text in chart.iter(f"{SVG}text")]
    assert words == ["a & b, in a second", "perft", "1.5 M 3×", "peer", "500 k 1×"]


@pytest.mark.parametrize(("run", "complaint"), [(run_of("other", peer=1), "no rates"), ("[", "not the output")])
def test_a_run_that_cannot_be_drawn_writes_nothing(draw, tmp_path, run, complaint):
    assert complaint in draw(run, "games").stderr
    assert not (tmp_path / "chart.svg").exists()
