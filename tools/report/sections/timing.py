"""Latency and throughput."""

import math

import numpy

from report import charts
from report.content import Chart, Section, Table, Tile
from report.values import Data, known_clock, labelled_results, number, result

LATENCIES = {
    "recall": ("Recall latency", "From command accepted to result valid."),
    "end_to_end": ("End-to-end latency", "As the firmware sees it, with the bus accesses."),
}
STATISTICS = {"min": "Min", "p50": "Median", "p99": "99%", "max": "Max"}
THROUGHPUT = {"throughput.cycles_per_recall": "Recall", "throughput.cycles_per_train": "Train"}
MOST_BARS = 60
WHOLE_BATCH = "Recalls are streamed, so each one's end-to-end latency is that of its whole batch."


def is_streamed(data: Data) -> bool:
    return bool(result(data, "scenario.platform.transfer") == "stream")


def histogram_chart(pairs: list[list[int]], title: str, caption: str) -> Chart:
    cycles, counts = numpy.array(pairs).T
    width = math.ceil((cycles.max() - cycles.min() + 1) / MOST_BARS)
    totals = numpy.bincount((cycles - cycles.min()) // width, weights=counts)
    bars = numpy.flatnonzero(totals)
    axes = charts.new_axes("Latency (clock cycles)", "Recalls (count)")
    # On a linear scale, the rare slow recall that breaks a deadline would not show.
    has_rare_bars = totals.max() > 100 * totals[bars].min()
    centres = cycles.min() + bars * width + (width - 1) / 2
    axes.bar(centres, totals[bars], 0.85 * width, color=charts.BLUE, log=has_rare_bars)
    axes.set_xlim(max(-0.5, cycles.min() - 3.5 * width), cycles.max() + 3.5 * width)
    axes.grid(axis="x", visible=False)
    charts.count_ticks(axes.xaxis)
    if has_rare_bars:
        axes.set(ylabel="Recalls (count, log scale)", ylim=(0.5, None))
        axes.yaxis.set_major_formatter("{x:,.0f}")
    else:
        charts.count_ticks(axes.yaxis)
    return charts.finish(axes, title, caption)


def cycles_tile(data: Data, label: str, cycles: float) -> Tile:
    detail = ""
    if clock := known_clock(data):
        detail = f"{number(cycles / clock[0])} \u00b5s at {clock[0]:g} MHz, {clock[1]}"
    return Tile(label, number(cycles), "cycles", detail)


def build(data: Data) -> Section:
    section = Section("Timing", WHOLE_BATCH if is_streamed(data) else "")
    rows = []
    for key, (title, caption) in LATENCIES.items():
        if key == "end_to_end" and is_streamed(data):
            title = "Whole-batch latency"
        if pairs := (data.get("latency_histogram") or {}).get(key):
            section.charts.append(histogram_chart(pairs, title, caption))
        if latency := result(data, f"latency.{key}"):
            name = title.removesuffix(" latency")
            rows.append([name] + [number(latency.get(each)) for each in STATISTICS])
            section.tiles.append(cycles_tile(data, f"{title}, worst", latency["max"]))
    if rows:
        header = ["Path", *STATISTICS.values()]
        section.tables.append(Table("Latency, in cycles", header, rows, numeric=True))
    measured = {key: label for key, label in THROUGHPUT.items() if result(data, key)}
    if rows := labelled_results(data, measured):
        section.tables.append(Table("Throughput", ["Operation", "Cycles each"], rows, numeric=True))
    return section
