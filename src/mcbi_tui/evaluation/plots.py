"""Line charts as PNG or SVG."""

import io
import os
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from mcbi_tui.errors import McbiError
from mcbi_tui.plain import printable


@dataclass(frozen=True)
class Series:
    """A line, with a band of `spread` either side of it."""

    name: str
    x: Sequence[float]
    y: Sequence[float]
    spread: Sequence[float] | None = None


@dataclass(frozen=True)
class Panel:
    title: str
    x_label: str
    y_label: str
    series: Sequence[Series]


def chart_format(path: str | os.PathLike[str]) -> str:
    """The format that the file's name asks for. Call it early, to refuse before long work."""
    extension = Path(path).suffix.lower()
    if extension not in (".png", ".svg"):
        raise McbiError(f"Cannot draw to {path}. Give a name that ends in .png or .svg.")
    return extension[1:]


def line_chart(panels: Sequence[Panel], path: str | os.PathLike[str]) -> bytes:
    """The panels side by side, as the bytes of the file `path`. Nothing is written."""
    image_format = chart_format(path)
    import matplotlib
    import numpy as np
    from matplotlib.figure import Figure

    # Names are never read as TeX, and the same chart gives the same bytes.
    with matplotlib.rc_context({"text.parse_math": False, "svg.hashsalt": "mcbi"}):
        figure = Figure(figsize=(5.5 * len(panels), 4), layout="constrained")
        for axes, panel in zip(
            figure.subplots(1, len(panels), squeeze=False)[0], panels, strict=True
        ):
            lines = []
            for series in panel.series:
                lines += axes.plot(series.x, series.y, marker=".")
                if series.spread is not None:
                    y, colour = np.asarray(series.y), lines[-1].get_color()
                    low, high = y - series.spread, y + series.spread
                    axes.fill_between(series.x, low, high, color=colour, alpha=0.15, linewidth=0)
            axes.set(title=printable(panel.title), xlabel=panel.x_label, ylabel=panel.y_label)
            axes.grid(alpha=0.3)
            axes.legend(lines, [printable(series.name) for series in panel.series])
        image = io.BytesIO()
        figure.savefig(image, format=image_format, dpi=150, metadata={"Date": None})
    return image.getvalue()
