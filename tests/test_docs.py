"""Runs the examples in the README and the docs, and holds the docs against the package."""

import doctest
import importlib
import re
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", ROOT / "README.ru.md", *sorted((ROOT / "docs").glob("*.md"))]
EXAMPLE = re.compile(r"^```pycon\n(.*?)^```", re.DOTALL | re.MULTILINE)
OPTIONAL = {
    "adapters.md": ["pyspiel", "pettingzoo", "gymnasium"],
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


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!https?:)([^)#]+)", read(page))
    assert [target for target in targets if not (page.parent / target).exists()] == []


def test_the_readme_links_to_every_page():
    assert [page.name for page in PAGES[2:] if f"(docs/{page.name})" not in read(PAGES[0])] == []


@pytest.mark.parametrize("section", read(ROOT / "docs" / "api.md").split("\n## ")[1:], ids=lambda text: text.split()[0])
def test_the_api_page_lists_exactly_the_public_names(section):
    name = section.split()[0]
    module = pytest.importorskip(name) if ".adapters." in name else importlib.import_module(name)
    first_cells = re.findall(r"^\| (`.*?) \|", section, re.MULTILINE)
    listed = {name for cell in first_cells for name in re.findall(r"`(\w+)[`(]", cell)}
    assert listed == set(module.__all__)
