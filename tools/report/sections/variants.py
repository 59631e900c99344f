"""The scenario's own [charts], and its [variants] side by side."""

from report.content import Section, Table
from report.study_charts import draw
from report.values import Data, number, result

COLUMNS = {
    "accuracy.test_accuracy": "Test accuracy",
    "accuracy.test_rmse": "Test RMSE",
    "accuracy.free_run_rmse": "Free run",
}


def variant_table(variants: Data) -> Table:
    runs = {name: {"results": results} for name, results in variants.items()}
    keys = [key for key in COLUMNS if any(result(run, key) is not None for run in runs.values())]
    rows = [
        [name, result(run, "backend"), *(number(result(run, key)) for key in keys)]
        for name, run in runs.items()
    ]
    failed = [row for row, run in enumerate(runs.values()) if result(run, "verdict") != "pass"]
    header = ["Variant", "Back end", *(COLUMNS[key] for key in keys)]
    return Table("Variants", header, rows, numeric=True, failed_rows=failed)


def build(data: Data) -> Section:
    section = Section("Comparison")
    variants = result(data, "variants") or {}
    study = data.get("study") or {"charts": [], "runs": {}}
    runs = {
        name: {**run, "results": variants.get(name, data["results"])}
        for name, run in study["runs"].items()
    }
    for request in study["charts"]:
        section.charts += draw(request, runs)
    if variants:
        section.tables.append(variant_table(variants))
    return section
