"""The cycles of marked steps, by function of the firmware."""

from itertools import groupby

from matplotlib.axes import Axes

from report import charts
from report.content import Chart, Section, Table
from report.values import Data, counted, number, result

Stack = tuple[list[str], float]

MOST_ROWS = 25
MOST_LEVELS = 16
LETTERS_ACROSS = 75
COLORS = ["#f2c46d", "#eda35a", "#f5d9a0"]


def draw_level(axes: Axes, stacks: list[Stack], level: int, left: float, whole: float) -> None:
    """`stacks` are sorted, and have the same functions below this level."""
    for name, group in groupby(stacks, lambda stack: "".join(stack[0][level:level + 1])):
        members = list(group)
        width = sum(cycles for _, cycles in members)
        if name and level < MOST_LEVELS and width > whole / 500:
            color = COLORS[len(name) % len(COLORS)]
            axes.barh(level, width, 0.92, left, color=color, edgecolor="white", lw=0.5)
            if (room := int(LETTERS_ACROSS * width / whole)) >= 4:
                label = name.rpartition("::")[2] if len(name) > room else name
                axes.text(left + width / 2, level, label[:room], ha="center", va="center", size=7)
            draw_level(axes, members, level + 1, left, whole)
        left += width


def flame_chart(functions: Data) -> Chart:
    steps = functions["steps"]
    stacks = sorted(
        (each["functions"], each["cycles"] / steps)
        for each in functions["stacks"] if each["cycles"]
    )
    # Of the callers that every stack has, the innermost is enough.
    while all(len(names) > 1 and names[:2] == stacks[0][0][:2] for names, _ in stacks):
        stacks = [(names[1:], cycles) for names, cycles in stacks]
    axes = charts.new_axes("Cycles of the mean step", "")
    whole = sum(cycles for _, cycles in stacks)
    draw_level(axes, stacks, 0, 0, whole)
    axes.set(yticks=[], xlim=(0, whole))
    axes.grid(visible=False)
    return charts.finish(axes, "Flame graph", "Each function stands on its caller.")


def build(data: Data) -> Section:
    section = Section("Time by function")
    functions = data.get("functions")
    if not functions:
        return section
    section.text = (
        f"Over {counted(functions['steps'], 'marked step')}. A wait for the accelerator belongs to "
        "the function that waits."
    )
    section.charts.append(flame_chart(functions))
    rows = [
        [each["name"], number(each["own"]), number(each["in_all"])]
        for each in result(data, "profile.functions")[:MOST_ROWS]
    ]
    header = ["Function", "Its own", "With those it calls"]
    section.tables.append(Table("Mean cycles in a step", header, rows, numeric=True))
    return section
