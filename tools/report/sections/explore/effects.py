"""What each swept key does to the figures."""

import statistics
from typing import Any

from report import charts
from report.content import Chart, Section, Table
from report.sections.explore import figures
from report.sections.explore.figures import AREA, CELLS, CYCLES, LABELS, LATENCY, MEMORY
from report.values import Data, as_typed, number, result

Groups = dict[str, list[Data]]

COMPARED = [LATENCY, MEMORY, CELLS, "ns_per_recall", "recall_nj"]
# For a sweep in which some point lacks the figure.
STAND_INS = {LATENCY: CYCLES, CELLS: AREA, "ns_per_recall": "cycles_per_recall"}
MOST_TICKS = 10
LONGEST_TICK = 14
# Keys whose effect is not on the error, or for an architecture not on the latency.
SHOWN_FIGURES = {
    "accelerator.command_depth": CELLS,
    "accelerator.counters": CELLS,
    "accelerator.frozen": CELLS,
    "accelerator.multiplier": CELLS,
    "accelerator.result_depth": "cycles_per_recall",
    "accelerator.single_port": "cycles_per_train",
    "platform.bus_wait_states": "cycles_per_recall",
    "platform.transfer": "cycles_per_recall",
}


def common_figure(name: str, points: list[Data]) -> str | None:
    for each in (name, STAND_INS.get(name, name)):
        if all(each in point["figures"] for point in points):
            return each
    return None


def by_value(points: list[Data], key: str) -> Groups:
    def order(value: Any) -> tuple[float, str]:
        return (value if isinstance(value, (int, float)) else 0, as_typed(value))

    pairs = [(figures.swept(point)[key], point) for point in points if key in figures.swept(point)]
    groups: Groups = {}
    for value, point in sorted(pairs, key=lambda pair: order(pair[0])):
        groups.setdefault(as_typed(value), []).append(point["figures"])
    return groups


def effect_chart(key: str, groups: Groups, name: str) -> Chart:
    axes = charts.new_axes(key, LABELS[name])
    columns = [[each[name] for each in group] for group in groups.values()]
    places = range(len(columns))
    lows, highs = [min(each) for each in columns], [max(each) for each in columns]
    axes.vlines(places, lows, highs, color="#b4bcc6", lw=3, label="Range")
    medians = [statistics.median(each) for each in columns]
    axes.plot(places, medians, "o", color=charts.BLUE, label="Median")
    figures.spread_out(axes.yaxis, lows + highs)
    stride = -(-len(columns) // MOST_TICKS)
    ticks = [ascii(value[-LONGEST_TICK:])[1:-1] for value in groups][::stride]
    axes.set_xticks(places[::stride], ticks, rotation=30 if len("".join(ticks)) > 32 else 0)
    axes.set_xlim(-0.5, len(columns) - 0.5)
    axes.grid(axis="x", visible=False)
    return charts.finish(axes, key, "")


def build(data: Data) -> Section:
    section = Section("Effect of each parameter", "Over the points that have each value.")
    if result(data, "explore.search") == "sampled":
        section.text += " The search favours good designs, so other settings differ among them too."
    points = figures.built_points(data)
    error = figures.error_of(points)
    compared = [common for name in [error, *COMPARED] if (common := common_figure(name, points))]
    rows = []
    for key in figures.swept_keys(points):
        groups = by_value(points, key)
        if len(groups) < 2:
            continue
        usual = error if key in points[0]["network"] else LATENCY
        if shown := common_figure(SHOWN_FIGURES.get(key, usual), points):
            section.charts.append(effect_chart(key, groups, shown))
        for value, group in groups.items():
            medians = [statistics.median(each[name] for each in group) for name in compared]
            rows.append([key, value, *map(number, medians), number(len(group))])
    if rows:
        header = ["Key", "Value", *(LABELS[name] for name in compared), "Points"]
        section.tables.append(Table("Medians", header, rows, numeric=True, sortable=True))
    return section
