"""A time series as the network simulates it from its own outputs."""

from report import charts
from report.content import Chart, Section, Table, Tile
from report.values import Data, labelled_results, number, result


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


def errors_table(data: Data) -> Table:
    mean = "step" if result(data, "scenario.series.step") else "output"
    labels = {
        "accuracy.free_run_rmse": "Free run",
        "accuracy.baseline_free_run_rmse": "Free run, by the mean output alone",
        "accuracy.test_rmse": "One step ahead",
        "accuracy.baseline_test_rmse": f"One step ahead, by the mean {mean} alone",
    }
    rows = labelled_results(data, labels)
    return Table("Errors", ["Prediction", "RMSE (data units)"], rows, numeric=True)


def build(data: Data) -> Section:
    section = Section("Time series", "On the test record, with the weights frozen.")
    section.charts = [free_run_chart(output) for output in data.get("free_run") or []]
    if (rmse := result(data, "accuracy.free_run_rmse")) is not None:
        section.tables.append(errors_table(data))
        one_step = f"{number(result(data, 'accuracy.test_rmse'))} one step ahead"
        section.tiles.append(Tile("Free-run RMSE", number(rmse), "data units", one_step))
    return section
