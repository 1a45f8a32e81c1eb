"""Text in columns."""

from collections.abc import Sequence

from nardy_core._printable import printable
from nardy_core.cli._speech import said


def columns(rows: Sequence[Sequence[object]]) -> str:
    texts = [[printable(said(cell)) for cell in row] for row in rows]
    widths = [max(map(len, column)) for column in zip(*texts, strict=True)]
    return "\n".join(
        "".join(f"  {cell:{width}}" for cell, width in zip(row, widths, strict=True)).rstrip() for row in texts
    )
