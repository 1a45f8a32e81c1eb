"""Runs the examples in the README and the manual, builds the site, and holds its reference against the package."""

import doctest
import importlib
import inspect
import re
import shlex
import subprocess
import sys
from html import unescape

import pytest
from click.testing import CliRunner

from nardy_core.cli import main
from places import DOCS, ROOT

PAGES = [ROOT / "README.md", ROOT / "README.ru.md", *sorted(DOCS.glob("*.md")), ROOT / "CHANGELOG.md"]
EXAMPLE = re.compile(r"^```(pycon|console)\n(.*?)^```", re.DOTALL | re.MULTILINE)
OPTIONAL = {
    "adapters.md": ["pyspiel", "pettingzoo", "gymnasium"],
    "analysis.md": ["pyarrow", "duckdb"],
    "native.md": ["numba"],
}
PUBLIC = ["actions", "batch", "bots", "bots.bearoff", "ids", "records", "table"]
ADAPTERS = ["bgsage", "gnubg_nn", "gymnasium", "numba", "openspiel", "pettingzoo"]
MODULES = [
    "nardy_core",
    *(f"nardy_core.{name}" for name in PUBLIC),
    *(f"nardy_core.adapters.{name}" for name in ADAPTERS),
]


def read(page):
    return page.read_text(encoding="utf-8")


def check_commands(block):
    """Runs each `$ nardy` line. In what follows it, `...` stands for any text."""
    before, *commands = re.split(r"^\$ nardy ", block, flags=re.MULTILINE)
    assert not before
    for command in commands:
        arguments, _, shown = command.partition("\n")
        result = CliRunner().invoke(main, shlex.split(arguments), catch_exceptions=False)
        assert result.exit_code == 0, result.output
        assert doctest.OutputChecker().check_output(shown, result.output, doctest.ELLIPSIS), result.output


@pytest.mark.parametrize("page", [page for page in PAGES if EXAMPLE.search(read(page))], ids=lambda page: page.name)
def test_the_examples_of_a_page(page, tmp_path, monkeypatch):
    for package in OPTIONAL.get(page.name, []):
        pytest.importorskip(package)
    monkeypatch.chdir(tmp_path)
    names = {}
    for kind, block in EXAMPLE.findall(read(page)):
        if kind == "console":
            check_commands(block)
        else:
            examples = doctest.DocTestParser().get_doctest(block, names, page.name, None, 0)
            results = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(examples, clear_globs=False)
            assert results.attempted > 0
            assert results.failed == 0
            names = examples.globs


def anchors(page):
    """The names that GitHub gives to the page's headings."""
    prose = re.sub(r"^```.*?^```", "", read(page), flags=re.DOTALL | re.MULTILINE)
    headings = re.findall(r"^#+ (.*)", prose, re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere_in_the_repository(page):
    def is_broken(link):
        path, _, anchor = link.partition("#")
        target = page.parent / path if path else page
        return not target.exists() or (anchor and anchor not in anchors(target))

    assert list(filter(is_broken, re.findall(r'(?:\]\(|<img src=")(?!https?:)([^)"]+)', read(page)))) == []


def test_the_readme_links_to_every_page():
    assert [page.name for page in PAGES[2:] if f"({page.relative_to(ROOT).as_posix()})" not in read(PAGES[0])] == []


def test_the_reference_has_every_public_module():
    listed = [name for page in DOCS.glob("api/*.md") for name in re.findall(r"^::: (.*)", read(page), re.MULTILINE)]
    assert sorted(listed) == sorted(MODULES)


def build_site(folder):
    """The HTML of each page. A broken link or anchor fails the build."""
    pytest.importorskip("material")
    pytest.importorskip("mkdocstrings_handlers.python")
    command = [sys.executable, "-m", "mkdocs", "build", "--strict", "--site-dir", folder]
    built = subprocess.run(command, cwd=ROOT, capture_output=True, encoding="utf-8", errors="replace", timeout=600)
    assert built.returncode == 0, built.stderr
    return [read(page) for page in folder.rglob("*.html")]


def entries_of(pages):
    """The docstring that the reference shows for each full name, as plain text."""
    entries = {}
    for page in pages:
        for entry in re.split(r'<div class="doc doc-object ', page)[1:]:
            docstring = entry.partition('<div class="doc doc-contents')[2].partition(">")[2]
            entries[re.search(r'<h\d id="([\w.]+)"', entry)[1]] = unescape(
                re.sub(r"<.*?>", "", docstring.partition("</div>")[0], flags=re.DOTALL)
            )
    return entries


def words(text):
    return re.findall(r"[A-Za-z]+", text)


def check_reference(module, entries):
    prefix = f"{module.__name__}."
    names = {name.removeprefix(prefix) for name in entries if name.startswith(prefix)}
    assert {name for name in names if "." not in name and prefix + name not in MODULES} == {
        name for name in module.__all__ if prefix + name not in MODULES
    }
    assert [name for name in module.__all__ if not words(entries[prefix + name])] == []
    for name in module.__all__:
        thing = getattr(module, name)
        members = vars(thing).items() if inspect.isclass(thing) else ()
        methods = {f"{name}.{key}": getattr(thing, key) for key, _ in members if not key.startswith("_")}
        for path, found in {name: thing, **methods}.items():
            is_compiled = inspect.isbuiltin(found) or inspect.ismethoddescriptor(found)
            if (is_compiled or inspect.isgetsetdescriptor(found)) and path.endswith(found.__name__):
                assert words(entries[prefix + path]) == words(found.__doc__), path


def test_the_site(tmp_path):
    """It is one test, because each process of a parallel run would build the site again for a fixture."""
    pages = build_site(tmp_path)
    assert "get_include" in read(tmp_path / "search" / "search_index.json")
    loaded = re.compile(r'<(?:link|script|img)\b[^>]*\b(?:href|src)="((?:https?:)?//[^"]*)')
    assert [address for page in pages for address in loaded.findall(page)] == []
    entries = entries_of(pages)
    assert [name for name in entries if "._" in name] == []
    for name in MODULES:
        try:
            module = importlib.import_module(name)
        except ImportError:  # An adapter's extra is missing.
            assert ".adapters." in name
        else:
            check_reference(module, entries)
