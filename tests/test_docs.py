"""Runs the examples in the README and the docs, and holds the docs against the package."""

import doctest
import importlib
import re
import shlex
from pathlib import Path

import pytest
from click.testing import CliRunner

from nardy_core.cli import main

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", ROOT / "README.ru.md", *sorted((ROOT / "docs").glob("*.md")), ROOT / "CHANGELOG.md"]
EXAMPLE = re.compile(r"^```pycon\n(.*?)^```", re.DOTALL | re.MULTILINE)
CONSOLE = re.compile(r"^```console\n(.*?)^```", re.DOTALL | re.MULTILINE)
OPTIONAL = {
    "adapters.md": ["pyspiel", "pettingzoo", "gymnasium"],
    "numba.md": ["numba"],
    "analysis.md": ["pyarrow", "duckdb"],
}


def read(page):
    return page.read_text(encoding="utf-8")


@pytest.mark.parametrize("page", [page for page in PAGES if EXAMPLE.search(read(page))], ids=lambda page: page.name)
def test_the_examples_of_a_page(page, tmp_path, monkeypatch):
    for package in OPTIONAL.get(page.name, []):
        pytest.importorskip(package)
    monkeypatch.chdir(tmp_path)
    examples = doctest.DocTestParser().get_doctest("\n".join(EXAMPLE.findall(read(page))), {}, page.name, None, 0)
    results = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(examples)
    assert results.attempted > 0
    assert results.failed == 0


def check_commands(page):
    """Runs each `$ nardy` line of the page's console blocks. In what follows it, `...` stands for any text."""
    commands = re.split(r"^\$ nardy ", "".join(CONSOLE.findall(read(page))), flags=re.MULTILINE)[1:]
    assert commands
    for command in commands:
        arguments, _, shown = command.partition("\n")
        result = CliRunner().invoke(main, shlex.split(arguments), catch_exceptions=False)
        assert result.exit_code == 0
        assert doctest.OutputChecker().check_output(shown, result.output, doctest.ELLIPSIS), result.output


@pytest.mark.parametrize("name", ["README.md", "README.ru.md", "docs/advice.md"])
def test_a_hint_is_shown_as_it_is_printed(name):
    check_commands(ROOT / name)


def test_the_guide_to_analysis(tmp_path, monkeypatch):
    pytest.importorskip("pyarrow")
    duckdb = pytest.importorskip("duckdb")
    monkeypatch.chdir(tmp_path)
    page = ROOT / "docs" / "guide-analysis.md"
    check_commands(page)
    with duckdb.connect() as database:
        worst = database.execute(re.search(r"```sql\n(.*?)```", read(page), re.DOTALL)[1]).fetchall()
    assert [player for player, _, _ in worst] == ["level1", "level3"]


def anchors(page):
    """The names that GitHub gives to the page's headings."""
    prose = re.sub(r"^```.*?^```", "", read(page), flags=re.DOTALL | re.MULTILINE)
    headings = re.findall(r"^#+ (.*)", prose, re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    def is_broken(link):
        path, _, anchor = link.partition("#")
        target = page.parent / path if path else page
        return not target.exists() or (anchor and anchor not in anchors(target))

    assert list(filter(is_broken, re.findall(r'(?:\]\(|<img src=")(?!https?:)([^)"]+)', read(page)))) == []


def test_the_readme_links_to_every_page():
    assert [page.name for page in PAGES[2:] if f"({page.relative_to(ROOT).as_posix()})" not in read(PAGES[0])] == []


@pytest.mark.parametrize("section", read(ROOT / "docs" / "api.md").split("\n## ")[1:], ids=lambda text: text.split()[0])
def test_the_api_page_lists_exactly_the_public_names(section):
    name = section.split()[0]
    module = pytest.importorskip(name) if ".adapters." in name else importlib.import_module(name)
    first_cells = re.findall(r"^\| (`.*?) \|", section, re.MULTILINE)
    listed = {name for cell in first_cells for name in re.findall(r"`(\w+)[`(]", cell)}
    assert listed == set(module.__all__)
