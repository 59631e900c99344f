"""The fit on the test rows, and what fixed point costs."""

from report import charts
from report.content import Chart, Section, Table, Tile
from report.values import Data, counted, number, result


def fit_chart(output: Data) -> Chart:
    name = charts.axis_name(output["name"])
    actual = charts.series(output["actual"])
    axes = charts.new_axes(f"Actual {name}", f"Predicted {name}")
    charts.scatter(axes, actual, charts.series(output["predicted"]))
    ends = [actual.min(), actual.max()]
    axes.plot(ends, ends, color=charts.GREY, linewidth=1, linestyle="--")
    return charts.finish(
        axes,
        f"Fit: {output['name']}",
        f"{counted(len(actual), 'test row')} shown. A perfect fit lies on the dashed line.",
    )


def reference_chart(output: Data) -> Chart:
    reference = charts.series(output["reference"])
    name = charts.axis_name(output["name"])
    axes = charts.new_axes(f"Reference {name}", "Fixed point \u2212 reference\n(data units)")
    charts.scatter(axes, reference, charts.series(output["predicted"]) - reference)
    axes.axhline(0, color=charts.GREY, linewidth=1, linestyle="--")
    return charts.finish(
        axes,
        f"Fixed point against the reference: {output['name']}",
        "How far each prediction is from that of the same network in double precision.",
    )


def add_classes(section: Section, accuracy: Data) -> None:
    names = accuracy["classes"]
    rows = [
        [name, *map(number, counts), f"{counts[i] / sum(counts):.1%}" if sum(counts) else ""]
        for i, (name, counts) in enumerate(zip(names, accuracy["confusion"]))
    ]
    title = "Confusion matrix: the answers for each true class"
    header = ["True class", *names, "Right"]
    section.tables.append(Table(title, header, rows, numeric=True, sortable=True))
    for key, label in (("test", "Test accuracy"), ("block_test", "If the rows are a log")):
        if (right := accuracy.get(f"{key}_accuracy")) is not None:
            detail = f"the commonest class gives {accuracy[f'baseline_{key}_accuracy']:.1%}"
            section.tiles.append(Tile(label, f"{100 * right:.1f}", "%", detail))


def build(data: Data) -> Section:
    reason = result(data, "split.reason")
    which = f": {reason}" if reason else ""
    section = Section("Accuracy", f"On the test rows, with the weights frozen{which}.")
    if result(data, "accuracy.classes"):
        add_classes(section, result(data, "accuracy"))
        return section
    is_fixed_point = result(data, "backend") != "reference"
    for output in data.get("fit") or []:
        if output["actual"]:
            section.charts.append(fit_chart(output))
        if is_fixed_point and output.get("reference"):
            section.charts.append(reference_chart(output))
    if (rmse := result(data, "accuracy.test_rmse")) is not None:
        reference = result(data, "accuracy.reference_test_rmse")
        has_reference = is_fixed_point and reference is not None
        detail = f"{number(reference)} in double precision" if has_reference else ""
        section.tiles.append(Tile("Test RMSE", number(rmse), "data units", detail))
    if (rmse := result(data, "accuracy.block_test_rmse")) is not None:
        mean = number(result(data, "accuracy.baseline_block_test_rmse"))
        detail = f"on later rows; the mean gives {mean}"
        section.tiles.append(Tile("RMSE if the rows are a log", number(rmse), "data units", detail))
    return section
