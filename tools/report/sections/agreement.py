"""The cycle on which each operation ends, on the model and on the RTL."""

from report import charts
from report.content import Chart, Section, Table
from report.values import Data, counted, labelled_results, number, result

X_LABEL = "Operation (index)"
COMPARISON = {
    "cosim.operations": "Operations compared",
    "cosim.value_mismatches": "Value mismatches",
    "cosim.cycle_mismatches": "Cycle mismatches",
}
MOST_MARKERS = 25


def cycles_chart(cycles: Data) -> Chart:
    axes = charts.new_axes(X_LABEL, "End of operation (clock cycle)")
    operations = cycles["operation"]
    axes.plot(operations, cycles["model"], color=charts.BLUE, label="Model")
    axes.plot(operations, cycles["rtl"], "o", color=charts.ORANGE, fillstyle="none", label="RTL",
              markevery=max(1, len(operations) // MOST_MARKERS))
    charts.count_ticks(axes.xaxis)
    charts.count_ticks(axes.yaxis)
    return charts.finish(axes, "Cycles", "When each operation ended on each back end.")


def difference_chart(cycles: Data) -> Chart:
    differences = charts.series(cycles["model"]) - charts.series(cycles["rtl"])
    differing = int((differences != 0).sum())
    axes = charts.new_axes(X_LABEL, "Model \u2212 RTL (clock cycles)")
    color = charts.RED if differing else charts.GREEN
    axes.plot(cycles["operation"], differences, ".", color=color, ms=4, rasterized=True)
    reach = max(2, abs(differences).max()) * 1.15
    axes.set_ylim(-reach, reach)
    charts.count_ticks(axes.xaxis)
    charts.count_ticks(axes.yaxis)
    shown = counted(len(differences), "operation")
    return charts.finish(
        axes, "Difference", f"Of {shown} shown, {differing or 'none'} ended on different cycles."
    )


def build(data: Data) -> Section:
    section = Section("Model against RTL")
    cycles = data.get("cycles") or {}
    if cycles.get("model") and cycles.get("rtl"):
        section.text = "The charts show a sample of the operations. The table counts them all."
        section.charts = [cycles_chart(cycles), difference_chart(cycles)]
    if rows := labelled_results(data, COMPARISON):
        section.tables.append(Table("Comparison", ["Figure", "Count"], rows, numeric=True))
    if section.has_body() and (seconds := result(data, "host.seconds")):
        rows = [[name, number(value)] for name, value in seconds.items()]
        header = ["Back end", "Seconds"]
        section.tables.append(Table("Time to simulate", header, rows, numeric=True))
    return section
