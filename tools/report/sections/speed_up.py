"""The accelerator against a software-only CMAC on the same processor."""

from report import charts
from report.content import Chart, Section, Table, Tile
from report.values import Data, counted, number, result

METHODS = {
    "software": "Software alone",
    "poll": "Polled",
    "interrupt": "By interrupt",
    "stream": "Streamed",
}


def times(speed_up: Data, method: str) -> str:
    return f"{speed_up.get(method, 1):,.1f}\u00d7"


def cycles_chart(speed_up: Data) -> Chart:
    axes = charts.new_axes("Clock cycles for each recall", "")
    bars = axes.barh(list(METHODS.values()), [speed_up["cycles"][name] for name in METHODS],
                     color=[charts.GREY if name == "software" else charts.BLUE for name in METHODS])
    axes.bar_label(bars, [times(speed_up, name) for name in METHODS], padding=3)
    axes.margins(x=0.18)
    axes.invert_yaxis()
    axes.grid(axis="y", visible=False)
    return charts.finish(axes, "Time for a recall", "Each bar is labelled with its speed-up.")


def build(data: Data) -> Section:
    section = Section("Speed-up over software")
    speed_up = result(data, "speed_up")
    if not speed_up:
        return section
    section.text = (
        f"The same {counted(speed_up['rows'], 'test row')}, recalled with the same results by "
        "each method, on the model and with no other interrupts."
    )
    if not result(data, "build.stream_words"):
        section.text += " Streaming needs accelerator.stream, which was turned on to measure it."
    section.charts.append(cycles_chart(speed_up))
    rows = [
        [label, number(speed_up["cycles"][name]), number(speed_up["instructions"][name]),
         times(speed_up, name)]
        for name, label in METHODS.items()
    ]
    header = ["Method", "Cycles", "Instructions", "Speed-up"]
    section.tables.append(Table("For each recall", header, rows, numeric=True))
    chosen = result(data, "scenario.platform.transfer")
    section.tiles.append(
        Tile("Speed-up over software", times(speed_up, chosen), "", METHODS[chosen])
    )
    return section
