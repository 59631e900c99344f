"""Where the cycles between each pair of markers went."""

import math

from report import charts
from report.content import Chart, Section, Table, Tile
from report.sections.pipeline import GROUPS, SHARES, pipeline_chart
from report.sections.timing import WHOLE_BATCH, is_streamed
from report.values import Data, counted, known_clock, number, result

PERCENTILES = {"p50": "Median", "p99": "99%", "max": "Max"}


def unit(profile: Data) -> str:
    """What a pair of markers holds."""
    return "step" if profile["commands"] > profile["recalls"] else "recall"


def shares_chart(profile: Data) -> Chart:
    groups = {name: each for name, each in profile["groups"].items() if each["total"]}
    axes = charts.new_axes("Clock cycles", "")
    labels = [GROUPS[name].label for name in groups]
    means = [each["mean"] for each in groups.values()]
    bars = axes.barh(labels, means, color=[GROUPS[name].color for name in groups])
    axes.bar_label(bars, [number(mean) for mean in means], padding=3, fontsize=9.5)
    axes.margins(x=0.18)
    axes.invert_yaxis()
    axes.grid(axis="y", visible=False)
    caption = f"They sum to the mean end-to-end latency, {number(sum(means))} cycles."
    return charts.finish(axes, f"Shares of the mean {unit(profile)}", caption)


def statistics_table(title: str, entries: Data, labels: dict[str, str], in_ns: bool) -> Table:
    columns = {**PERCENTILES, "mean": "Mean", **({"mean_ns": "Mean ns"} if in_ns else {})}
    rows = [
        [labels[name]] + [number(each[key]) for key in columns]
        for name, each in entries.items()
        if each["total"]
    ]
    return Table(title, ["Share", *columns.values()], rows, numeric=True)


def why_slow(recall: Data, profile: Data) -> str:
    """The shares that most exceed their medians."""
    excess: dict[str, int] = {
        name: cycles - profile["shares"][name]["p50"] for name, cycles in recall["shares"].items()
    }
    causes = sorted((name for name in excess if excess[name] > 0), key=lambda name: -excess[name])
    words = [f"{SHARES[name]} +{number(excess[name])}" for name in causes[:2]]
    return ", ".join(words) or "No slower than the median"


def worst_table(profile: Data, clock_mhz: float | None, deadline_cycles: float) -> Table:
    alike: dict[tuple[int, str], list[str]] = {}
    for recall in profile["worst"]:
        key = (recall["cycles"], why_slow(recall, profile))
        alike.setdefault(key, []).append(str(recall["index"]))
    header = [f"{unit(profile).capitalize()}s", "Cycles", *["\u00b5s"] * bool(clock_mhz), "Why"]
    table = Table(f"The slowest {unit(profile)}s", header, [], numeric=True, wide=True)
    for (cycles, why), indices in alike.items():
        if cycles > deadline_cycles:
            table.failed_rows.append(len(table.rows))
        time = [number(cycles / clock_mhz)] if clock_mhz else []
        table.rows.append([", ".join(indices), number(cycles), *time, why])
    return table


def counters_table(profile: Data) -> Table:
    table = Table("Stalls, in cycles", ["Share", "Profile", "Counter"], [], numeric=True)
    for name, each in profile["shares"].items():
        if "counter" in each:
            totals = [each["of_all_commands"], each["counter"]]
            table.rows.append([SHARES[name], *map(number, totals)])
    return table


def build(data: Data) -> Section:
    section = Section("Latency profile")
    profile = result(data, "profile")
    if not profile:
        return section
    clock = known_clock(data)
    deadline_us = result(data, "scenario.platform.deadline_us")
    step = unit(profile)
    steps = counted(profile["recalls"], step)
    section.text = (
        f"{steps}, each followed along its critical path. The accelerator has its RTL's "
        "timing, and the processor that of its core's settings; the bus is a model. "
        "perfetto.json opens in Perfetto."
    )
    if is_streamed(data):
        section.text += f" {WHOLE_BATCH}"
    section.charts.append(shares_chart(profile))
    timelines = data.get("timelines") or {}
    if typical := timelines.get("typical"):
        section.charts.append(pipeline_chart(typical, profile, f"A typical {step}"))
        if timelines["worst"]["cycles"] > typical["cycles"]:
            title = f"The slowest {step}"
            section.charts.append(pipeline_chart(timelines["worst"], profile, title))
    group_labels = {name: group.label for name, group in GROUPS.items()}
    section.tables = [
        statistics_table("Shares, in cycles", profile["groups"], group_labels, bool(clock)),
        statistics_table("Shares in detail", profile["shares"], SHARES, bool(clock)),
    ]
    if (counters := counters_table(profile)).rows:
        section.tables.append(counters)
    deadline_cycles = math.inf if deadline_us is None else deadline_us * result(data, "clock.mhz")
    section.tables.append(worst_table(profile, clock[0] if clock else None, deadline_cycles))
    if clock:
        section.text += f" Times are at {clock[0]:g} MHz, {clock[1]}."
    if deadline_us is not None:
        misses = number(result(data, "latency.deadline_misses"))
        # The built-in application counts each row of a late batch.
        counts_rows = is_streamed(data) and result(data, "throughput")
        total = counted(profile["commands"], "recall") if counts_rows else steps
        section.tiles.append(
            Tile("Deadline misses", misses, f"of {total}", f"over {deadline_us:g} \u00b5s")
        )
    return section
