"""A hook for MkDocs: each file outside docs/ to which a page links, as `../PATH`, becomes a page of the site.

So one link works both in the repository and on the site. A link to a missing file is left for MkDocs to report.
"""

import re
from pathlib import Path

from mkdocs.structure.files import File
from pygments.lexers import find_lexer_class_for_filename

ROOT = Path(__file__).parents[2]
OUTSIDE_LINK = re.compile(r"(?<=\]\()\.\./([^)#]+)")


def page_of(path):
    return f"repository/{path.removesuffix('.md')}.md"


def markdown_of(path):
    text = (ROOT / path).read_text(encoding="utf-8")
    if path.endswith(".md"):
        return text.replace("](docs/", "](../")
    lexer = find_lexer_class_for_filename(path, text)
    language = lexer.aliases[0] if lexer else "text"
    return f"---\nsearch:\n  exclude: true\n---\n# `{path}`\n\n````{language}\n{text}````\n"


def on_files(files, config):
    linked = {path for page in files.documentation_pages() for path in OUTSIDE_LINK.findall(page.content_string)}
    for path in sorted(linked):
        if (ROOT / path).is_file():
            files.append(File.generated(config, page_of(path), content=markdown_of(path)))


def on_page_markdown(markdown, files, **_):
    return OUTSIDE_LINK.sub(lambda link: page_of(link[1]) if page_of(link[1]) in files.src_uris else link[0], markdown)
