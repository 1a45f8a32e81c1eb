"""What the package's charts share. Importing this needs the `plot` extra."""

from pathlib import Path

from nardy_core._atomic import whole_file
from nardy_core._extras import needs_extra
from nardy_core.errors import NardyError, excerpt

with needs_extra("plot"):
    from matplotlib.figure import Figure

__all__ = ["BLUE", "GREY", "ORANGE", "Figure", "picture_format", "save"]

BLUE, ORANGE, GREY = "#3b6ea5", "#d9822b", "#555555"
_FORMATS = ("svg", "png", "pdf")


def picture_format(path: Path) -> str:
    suffix = path.suffix.lower().removeprefix(".")
    if suffix not in _FORMATS:
        raise NardyError(f"a picture's name ends in .svg, .png or .pdf, and {excerpt(path.name)} does not")
    if not path.parent.is_dir():
        raise NardyError(f"there is no folder {path.parent} for the picture")
    return suffix


def save(figure: Figure, path: Path) -> None:
    for panel in figure.axes:
        panel.spines[["top", "right"]].set_visible(False)
    with whole_file(path) as file:
        figure.savefig(file, format=picture_format(path), dpi=110)
