"""Draws each kind of chart that a scenario can ask for."""

from collections.abc import Callable, Iterator
from itertools import cycle
from typing import Any

import numpy
from matplotlib.axes import Axes
from matplotlib.patches import Rectangle

from report import charts
from report.content import Chart
from report.values import Data, result

COLORS = [charts.BLUE, charts.ORANGE, charts.GREEN, charts.RED, "#cc79a7", "#56b4e9"]
WIDE_RANGE = 100  # Values that span more than this factor get a log scale.

Panel = tuple[Axes, str]  # The text follows the chart's title.


def colored(runs: list[Data]) -> Iterator[tuple[Data, str]]:
    return zip(runs, cycle(COLORS))


def is_wide(values: Any) -> bool:
    finite = values[numpy.isfinite(values)]
    return bool(finite.size and 0 < WIDE_RANGE * finite.min() < finite.max())


def short_names(keys: list[str]) -> list[str]:
    return [key.rsplit(".", 1)[-1].replace("_", " ") for key in keys]


def figures(request: Data, runs: list[Data]) -> list[Panel]:
    """A line for each of the request's lines, or for each y; bars if there is no x."""
    by_name = dict(zip(request["runs"], runs))
    names = short_names(request["y"])
    lines = [
        (label, key, [by_name[name] for name in members])
        for label, members in request["lines"]
        for key in request["y"]
    ] or [(name if len(names) > 1 else "", key, runs) for name, key in zip(names, request["y"])]
    values = [charts.series([result(run, key) for run in members]) for _, key, members in lines]
    wide = is_wide(numpy.concatenate(values))
    if request["x"]:
        axes = charts.new_axes(short_names([request["x"]])[0], names[0])
        for (label, _, members), y, color in zip(lines, values, cycle(COLORS)):
            x = charts.series([result(run, request["x"]) for run in members])
            axes.plot(x, y, "o-", color=color, ms=4, label=label)
        if is_wide(x):
            axes.set_xscale("log")
            charts.log_ticks(axes.xaxis)
        elif numpy.array_equal(x, x.round()):
            charts.count_ticks(axes.xaxis)
    else:
        axes = charts.new_axes("", names[0])
        width = 0.8 / len(lines)
        for index, ((label, _, _), y, color) in enumerate(zip(lines, values, cycle(COLORS))):
            x = numpy.arange(len(y)) + (index - (len(lines) - 1) / 2) * width
            axes.bar(x, y, width, color=color, label=label)
        labels = [run["label"].replace(", ", ",\n") for run in lines[0][2]]
        axes.set_xticks(range(len(labels)), labels, fontsize=9,
                        rotation=45 if len(labels) > 4 else 0)
        axes.grid(axis="x", visible=False)
    if wide:
        axes.set_yscale("log")
        charts.log_ticks(axes.yaxis)
    else:
        axes.set_ylim(bottom=min(0, axes.dataLim.y0))
    return [(axes, "")]


def along_input(runs: list[Data], rows_key: str) -> Axes:
    """The first run's target, and each run's output, against the only input."""
    axes = charts.new_axes(runs[0]["input_names"][0], runs[0]["target_name"])

    def plot(rows: Data, column: str, **style: Any) -> None:
        x = charts.series(rows["inputs"][0])
        if rows[column]:
            order = numpy.argsort(x)
            axes.plot(x[order], charts.series(rows[column])[order], **style)

    plot(runs[0][rows_key], "target", color="#c4cad2", linewidth=4, label="target")
    for run, color in colored(runs):
        plot(run[rows_key], "output", color=color, linewidth=1.1, label=run["label"])
    return axes


def function(_request: Data, runs: list[Data]) -> list[Panel]:
    axes = along_input(runs, "test")
    samples = runs[0]["train"]
    if len(samples["target"]) <= 100 and all(run["train"]["inputs"] == samples["inputs"]
                                             for run in runs):
        axes.autoscale_view()
        axes.plot(samples["inputs"][0], samples["target"], "o", color="black", ms=2.5,
                  label="samples", scalex=False)
    return [(axes, "")]


def online(_request: Data, runs: list[Data]) -> list[Panel]:
    return [(along_input(runs, "train"), "")]


def error_map(_request: Data, runs: list[Data]) -> list[Panel]:
    """A panel for each run, all on one colour scale."""
    errors = [charts.series(run["test"]["output"]) - run["test"]["target"] for run in runs]
    largest = numpy.nan_to_num(numpy.abs(numpy.concatenate(errors))).max() or 1
    panels = []
    for run, error in zip(runs, errors):
        axes = charts.new_axes(*run["input_names"])
        axes.grid(False)
        x, y = (numpy.unique(column, return_inverse=True) for column in run["test"]["inputs"])
        style = {"cmap": "RdBu_r", "vmin": -largest, "vmax": largest, "rasterized": True}
        if len(x[0]) * len(y[0]) == len(error):
            grid = numpy.zeros((len(y[0]), len(x[0])))
            grid[y[1], x[1]] = error
            image = axes.pcolormesh(x[0], y[0], grid, shading="nearest", **style)
        else:
            image = axes.scatter(*run["test"]["inputs"], c=error, s=8, **style)
        axes.figure.colorbar(image, label="Output \u2212 target")
        panels.append((axes, f": {run['label']}"))
    return panels


def learning(_request: Data, runs: list[Data]) -> list[Panel]:
    axes = charts.new_axes("Epoch", "Test RMSE, weights frozen")
    for run, color in colored(runs):
        if curve := run["learning_curve"]:
            errors = charts.series([run["untrained_rmse"], *curve["frozen_test_rmse"]])
            axes.plot([0, *curve["epoch"]], errors, color=color, linewidth=1.3, label=run["label"])
        else:
            error = result(run, "accuracy.test_rmse")
            axes.axhline(error, color="black", linewidth=1, linestyle=":", label=run["label"])
    axes.set_yscale("log")
    # A run that diverges leaves the panel instead of flattening the others.
    top = 2 * max(run["untrained_rmse"] for run in runs)
    if 0 < axes.dataLim.y0 < top:
        axes.set_ylim(0.8 * axes.dataLim.y0, top)
    charts.log_ticks(axes.yaxis)
    charts.count_ticks(axes.xaxis)
    return [(axes, "")]


def cells(_request: Data, runs: list[Data]) -> list[Panel]:
    """The cells of the points in [inspect], counting levels from 1."""
    run = runs[0]
    axes = charts.new_axes(*(f"Level of {name}" for name in run["input_names"]))
    width = run["cell_width"]
    points = list((result(run, "inspect.points") or {}).values())
    for k, color in zip(range(min(len(run["offsets"][0]), 16)), cycle(COLORS)):
        found = [tuple(point["overlays"][k]["cells"]) for point in points]
        for index, cell in enumerate(dict.fromkeys(found)):
            corner = [c * width - offsets[k] + 0.55 for c, offsets in zip(cell, run["offsets"])]
            axes.add_patch(Rectangle(
                corner, width - 0.1, width - 0.1, fill=False, color=color, linewidth=1.4,
                linestyle="-" if found.count(cell) == len(found) else ":",
                label=f"overlay {k}" if index == 0 and k < len(COLORS) else "",
            ))
    for point in points:
        axes.plot(*(level + 1 for level in point["levels"]), "o", color="black")
    axes.set_aspect("equal")
    for axis in (axes.xaxis, axes.yaxis):
        charts.count_ticks(axis)
    return [(axes, "")]


def weights(_request: Data, runs: list[Data]) -> list[Panel]:
    axes = charts.new_axes("Word of memory", "Weight")
    for run, color in colored(runs):
        axes.plot(run["weights"]["word"], run["weights"]["value"], "o", color=color, ms=3, mew=0,
                  label=run["label"] if len(runs) > 1 else "")
    axes.set_xlim(0, max(result(run, "memory.usable_words") for run in runs))
    axes.axhline(0, color=charts.GREY, linewidth=1)
    charts.count_ticks(axes.xaxis)
    return [(axes, "")]


KINDS: dict[str, Callable[[Data, list[Data]], list[Panel]]] = {
    kind.__name__: kind for kind in (figures, function, online, error_map, learning, cells, weights)
}


def draw(request: Data, runs: Data) -> list[Chart]:
    """Nothing is drawn if one of the chart's runs gave no results."""
    chosen = [runs[name] for name in request["runs"]]
    if any(result(run, "accuracy") is None for run in chosen):
        return []
    drawn = []
    for axes, subtitle in KINDS[request["kind"]](request, chosen):
        axes.set_xlabel(request["x_label"] or axes.get_xlabel())
        axes.set_ylabel(request["y_label"] or axes.get_ylabel())
        drawn.append(charts.finish(axes, request["title"] + subtitle, request["caption"]))
    return drawn
