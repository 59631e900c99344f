"""The pipeline diagram: what the processor and the accelerator do in each cycle of a recall."""

from typing import NamedTuple

from report import charts
from report.content import Chart
from report.values import Data, counted


class Group(NamedTuple):
    label: str
    color: str


GROUPS = {
    "driver": Group("Driver", charts.BLUE),
    "bus": Group("Bus", "#56b4e9"),
    "queueing": Group("Queueing", "#aab2bd"),
    "address_generation": Group("Addresses", charts.GREEN),
    "hash": Group("Hash", "#cc79a7"),
    "sram": Group("SRAM", charts.ORANGE),
    "summing": Group("Summing", "#b8a800"),
    "delivery": Group("Delivery", charts.GREY),
    "interrupts": Group("Other interrupts", charts.RED),
}
SHARES = {
    "driver": "Driver",
    "bus": "Bus",
    "asleep": "Asleep",
    "interrupts": "Other interrupts",
    "stream": "Awaiting the DMA",
    "accelerator_busy": "Polling a busy accelerator",
    "command_queue": "Command queue",
    "stall_read": "Stall: earlier reads",
    "stall_update": "Stall: earlier update",
    "stall_result": "Stall: result slot",
    "address_generation": "Addresses",
    "hash": "Hash",
    "sram_held": "Held by SRAM",
    "sram": "SRAM",
    "sram_conflict": "Bank conflicts",
    "summing": "Summing",
    "result_queue": "Result queue",
    "delivery": "Delivery",
}
MOST_COMMANDS = 12


def pipeline_chart(timeline: Data, profile: Data, title: str) -> Chart:
    """A row for each activity. Successive commands alternate in shade."""
    commands = timeline["commands"][:MOST_COMMANDS]
    end = timeline["began"] + timeline["cycles"]
    caption = f"{counted(timeline['cycles'], 'cycle')}, from cycle {timeline['began']:,}."
    if len(commands) < len(timeline["commands"]):
        last = commands[-1]["phases"][-1]
        end = last["from"] + last["cycles"]
        caption += f" The first {len(commands)} commands are shown."
    layers = [timeline["processor"], *(command["phases"] for command in commands)]
    layers = [[each for each in layer if each["from"] < end] for layer in layers]
    rows = [name for name in SHARES if any(each["name"] == name for it in layers for each in it)]

    axes = charts.new_axes("Clock cycles after the marker", "")
    for depth, layer in enumerate(layers):
        for row, name in enumerate(rows):
            spans = [(each["from"] - timeline["began"], each["cycles"])
                     for each in layer if each["name"] == name]
            color = GROUPS[profile["shares"][name]["group"]].color
            axes.broken_barh(spans, (row - 0.38, 0.76), color=color, linewidth=0,
                             alpha=0.55 if depth and depth % 2 == 0 else 1)
    # The processor's row has all that it runs, on the critical path or not.
    labels = {**SHARES, "driver": "Processor"}
    axes.set_yticks(range(len(rows)), [labels[name] for name in rows])
    axes.set(xlim=(0, end - timeline["began"]), ylim=(len(rows) - 0.5, -0.5))
    charts.count_ticks(axes.xaxis)
    return charts.finish(axes, title, caption)
