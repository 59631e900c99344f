"""The error after each epoch."""

from report import charts
from report.content import Chart, Section, Table
from report.values import Data, labelled_results

CURVES = {
    "frozen_test_rmse": ("Test, frozen", charts.BLUE, "-"),
    "reference_test_rmse": ("Test, reference", charts.GREY, ":"),
    "frozen_train_rmse": ("Training, frozen", charts.GREEN, "-"),
    "online_rmse": ("Training, online", charts.ORANGE, "--"),
}
FINAL_ERRORS = {
    "accuracy.test_rmse": "Test rows, weights frozen",
    "accuracy.reference_test_rmse": "Test rows, double-precision reference",
    "accuracy.train_rmse": "Training rows, weights frozen",
    "accuracy.online_rmse": "Training rows, online",
}


def curve_chart(curves: Data) -> Chart:
    axes = charts.new_axes("Epoch (passes over the training rows)", "RMSE (data units)")
    marker = "o" if len(curves["epoch"]) <= 12 else ""
    for key, (label, color, style) in CURVES.items():
        if curves.get(key):
            errors = charts.series(curves[key])
            axes.plot(curves["epoch"], errors, color=color, ls=style, marker=marker, ms=3.5,
                      label=label)
    charts.count_ticks(axes.xaxis)
    least, most = axes.dataLim.intervaly
    if 0 < 10 * least < most:
        axes.set(yscale="log", ylabel="RMSE (data units, log scale)")
        charts.log_ticks(axes.yaxis)
    else:
        axes.set_ylim(0, 1.05 * most if most > 0 else 1)
    return charts.finish(
        axes,
        "Learning curve",
        "Frozen error is measured after the epoch. Online error is that of each sample just "
        "before it is learned.",
    )


def build(data: Data) -> Section:
    section = Section("Learning")
    if (data.get("learning_curve") or {}).get("epoch"):
        section.charts.append(curve_chart(data["learning_curve"]))
    if rows := labelled_results(data, FINAL_ERRORS):
        header = ["Measured on", "RMSE (data units)"]
        section.tables.append(Table("After training", header, rows, numeric=True))
    return section
