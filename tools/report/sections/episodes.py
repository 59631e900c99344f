"""The learning curve of reinforcement learning."""

import numpy

from report import charts
from report.content import Chart, Section, Tile
from report.values import Data, counted, number, result


def curve_chart(values: list[float], title: str, unit: str) -> Chart:
    axes = charts.new_axes("Episode", unit)
    episodes = numpy.arange(1, len(values) + 1)
    axes.plot(episodes, values, ".", ms=3, color="#b4bcc6", label="Each")
    window = max(1, len(values) // 20)
    means = numpy.convolve(values, numpy.ones(window) / window, "valid")
    axes.plot(episodes[-len(means):], means, color=charts.BLUE, label=f"Mean of {window}")
    charts.count_ticks(axes.xaxis)
    return charts.finish(axes, title, "")


def build(data: Data) -> Section:
    section = Section("Learning curve")
    learning = result(data, "learning")
    if not learning:
        return section
    section.text = (
        f"{counted(learning['episodes'], 'episode')}, of which {learning['cut_off']:,} reached "
        "control.max_steps. The firmware learns as it goes, so these are not of frozen weights."
    )
    section.charts.append(curve_chart(learning["steps"], "Steps in each episode", "Steps"))
    section.charts.append(curve_chart(learning["returns"], "Reward of each episode", "Reward"))
    detail = "mean of the later half"
    section.tiles.append(Tile("Episode length", number(learning["mean_steps"]), "steps", detail))
    return section
