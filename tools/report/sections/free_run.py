"""A time series as the network simulates it from its own outputs."""

from report import charts
from report.content import Chart, Section, Tile
from report.values import Data, number, result


def free_run_chart(output: Data) -> Chart:
    axes = charts.new_axes("Step of the test record", charts.axis_name(output["name"]))
    axes.plot(output["step"], output["measured"], color=charts.GREY, linewidth=1, label="Measured")
    axes.plot(output["step"], charts.series(output["free_run"]), color=charts.BLUE,
              linewidth=1.2, label="Free run")
    charts.count_ticks(axes.xaxis)
    return charts.finish(
        axes,
        f"Free run: {output['name']}",
        "After the longest lag, the network sees only the inputs and its own outputs.",
    )


def build(data: Data) -> Section:
    section = Section("Time series", "On the test record, with the weights frozen.")
    section.charts = [free_run_chart(output) for output in data.get("free_run") or []]
    if (rmse := result(data, "accuracy.free_run_rmse")) is not None:
        one_step = f"{number(result(data, 'accuracy.test_rmse'))} one step ahead"
        section.tiles.append(Tile("Free-run RMSE", number(rmse), "data units", one_step))
    return section
