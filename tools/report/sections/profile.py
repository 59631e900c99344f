"""Where the cycles between each pair of markers went."""

from report import charts
from report.content import Chart, Section, Table, Tile
from report.sections.pipeline import GROUPS, SHARES, pipeline_chart
from report.sections.timing import WHOLE_BATCH, is_streamed
from report.values import Data, counted, number, result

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


def statistics_table(title: str, entries: Data, labels: dict[str, str]) -> Table:
    rows = [
        [labels[name]] + [number(each[key]) for key in [*PERCENTILES, "mean", "mean_ns"]]
        for name, each in entries.items()
        if each["total"]
    ]
    return Table(title, ["Share", *PERCENTILES.values(), "Mean", "Mean ns"], rows, numeric=True)


def why_slow(recall: Data, profile: Data) -> str:
    """The shares that most exceed their medians."""
    excess: dict[str, int] = {
        name: cycles - profile["shares"][name]["p50"] for name, cycles in recall["shares"].items()
    }
    causes = sorted((name for name in excess if excess[name] > 0), key=lambda name: -excess[name])
    words = [f"{SHARES[name]} +{number(excess[name])}" for name in causes[:2]]
    return ", ".join(words) or "No slower than the median"


def worst_table(profile: Data, clock_mhz: float, deadline_us: float | None) -> Table:
    header = [unit(profile).capitalize(), "Cycles", "\u00b5s", "Why"]
    table = Table(f"The slowest {unit(profile)}s", header, [], numeric=True, wide=True)
    for recall in profile["worst"]:
        if deadline_us is not None and recall["cycles"] > deadline_us * clock_mhz:
            table.failed_rows.append(len(table.rows))
        figures = [recall["index"], recall["cycles"], recall["cycles"] / clock_mhz]
        table.rows.append([*map(number, figures), why_slow(recall, profile)])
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
    clock_mhz = result(data, "scenario.platform.clock_mhz")
    deadline_us = result(data, "scenario.platform.deadline_us")
    step = unit(profile)
    steps = counted(profile["recalls"], step)
    section.text = (
        f"{steps}, each followed along its critical path. The accelerator's timing is that of "
        "its RTL; the processor's is a model. perfetto.json opens in Perfetto."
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
        statistics_table("Shares, in cycles", profile["groups"], group_labels),
        statistics_table("Shares in detail", profile["shares"], SHARES),
    ]
    if (counters := counters_table(profile)).rows:
        section.tables.append(counters)
    section.tables.append(worst_table(profile, clock_mhz, deadline_us))
    if deadline_us is not None:
        misses = number(result(data, "latency.deadline_misses"))
        # The built-in application counts each row of a late batch.
        counts_rows = is_streamed(data) and result(data, "throughput")
        total = counted(profile["commands"], "recall") if counts_rows else steps
        section.tiles.append(
            Tile("Deadline misses", misses, f"of {total}", f"over {deadline_us:g} \u00b5s")
        )
    return section
