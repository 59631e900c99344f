"""The look that all charts share. Each is one panel, so that a phone can stack them."""

import base64
import io
import unicodedata
import warnings
from typing import Any

import matplotlib
import numpy
from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.figure import Figure
from matplotlib.ticker import FuncFormatter, LogLocator, MaxNLocator, NullFormatter

from report.content import Chart

# From Okabe and Ito's palette, which colour-blind readers can tell apart.
BLUE = "#0072b2"
ORANGE = "#e69f00"
GREEN = "#009e73"
RED = "#d55e00"
GREY = "#56616e"

matplotlib.rcdefaults()
matplotlib.use("agg")
matplotlib.rcParams.update(
    {
        # A dollar sign in a column's name is text.
        "text.parse_math": False,
        # The browser draws the text, so names in any script show.
        "svg.fonttype": "none",
        "svg.hashsalt": "cmacsim",
        "font.size": 10.5,
        "font.sans-serif": ["Helvetica", "Arial", "Liberation Sans", "DejaVu Sans"],
        "axes.edgecolor": "#aab2bd",
        "axes.formatter.limits": (-4, 6),
        "axes.grid": True,
        "axes.axisbelow": True,
        "axes.labelcolor": "#1c2530",
        "axes.spines.right": False,
        "axes.spines.top": False,
        "grid.color": "#e9ecf0",
        "xtick.color": GREY,
        "ytick.color": GREY,
        "legend.fontsize": 9.5,
        "legend.frameon": False,
    }
)
warnings.filterwarnings("ignore", message="Glyph .* missing from")


def series(values: list[float | None]) -> Any:
    """An array in which JSON's nulls are gaps."""
    return numpy.array(values, dtype=float)


def axis_name(name: str) -> str:
    """A column's name, short enough for an axis, with its unit or a word on where to find it."""
    most_width = 20
    shown = ""
    width = 0
    for character in name:
        width += 2 if unicodedata.east_asian_width(character) in "WF" else 1
        if width > most_width:
            shown += "\u2026"
            break
        # XML cannot hold control characters.
        shown += " " if unicodedata.category(character) in ("Cc", "Cs", "Cn") else character
    if shown.endswith((")", "]")):
        return shown
    return shown + ("\n" if width > most_width // 2 else " ") + "(data units)"


def new_axes(x_label: str, y_label: str) -> Axes:
    axes = Figure(figsize=(4.6, 3.4), layout="constrained").add_subplot()
    axes.set(xlabel=x_label, ylabel=y_label)
    axes.locator_params(nbins=5)
    return axes


def count_ticks(axis: Axis) -> None:
    """Ticks at whole numbers, with large ones written as 20k or 1.5M."""

    def label(value: float, _position: int) -> str:
        ticks = axis.get_majorticklocs()
        step = ticks[1] - ticks[0] if len(ticks) > 1 else 1
        for size, suffix in ((1e9, "G"), (1e6, "M"), (1e3, "k")):
            if value and step >= size / 10 and abs(ticks).max() >= max(size, 1e4):
                return f"{value / size:g}{suffix}".replace("-", "\u2212")
        return f"{round(value):,}".replace("-", "\u2212")

    axis.set_major_locator(MaxNLocator(6, integer=True, steps=[1, 2, 5, 10], min_n_ticks=1))
    axis.set_major_formatter(FuncFormatter(label))


def log_ticks(axis: Axis) -> None:
    """Plain numbers on a log scale, whose own labels need the math text that is turned off."""
    least, most = axis.get_view_interval()
    axis.set_major_locator(LogLocator(subs=(1, 2, 5) if most < 300 * least else (1,), numticks=8))
    axis.set_major_formatter("{x:g}")
    axis.set_minor_formatter(NullFormatter())


def scatter(axes: Axes, x: Any, y: Any, label: str = "") -> None:
    # Thousands of points are smaller and quicker as pixels than as shapes.
    size, alpha = (2.6, 0.4) if len(x) > 500 else (4, 0.7)
    axes.plot(x, y, "o", color=BLUE, ms=size, mew=0, alpha=alpha, rasterized=True, label=label)


def finish(axes: Axes, title: str, caption: str) -> Chart:
    if axes.get_legend_handles_labels()[0]:
        # Above the panel, where it can cover no data.
        axes.legend(loc="lower right", bbox_to_anchor=(1, 1), ncols=2, borderaxespad=0.2)
    svg = io.BytesIO()
    axes.figure.savefig(svg, format="svg", dpi=170, metadata={"Date": None})
    return Chart(
        title, caption, "data:image/svg+xml;base64," + base64.b64encode(svg.getvalue()).decode()
    )
