"""A composite network beside a plain one."""

from report.content import Section, Table
from report.values import Data, counted, number, result

FIGURES = {
    "test_accuracy": "Test accuracy (share of rows)",
    "test_rmse": "Test RMSE (data units)",
    "weights": "Weights in all",
    "kib": "Weight memory built (KiB)",
    "cycles_per_recall": "Cycles for a recall",
    "cycles_per_train": "Cycles for a training step",
}


def build(data: Data) -> Section:
    section = Section("Beside a plain network")
    composite, plain = result(data, "composite"), result(data, "plain")
    if not composite or not plain:
        return section
    section.text = f"This run's network is made of {counted(composite['networks'], 'network')}"
    if "modules" in composite:
        section.text += f", and grew to {counted(composite['modules'], 'module')}"
    levels = " \u00d7 ".join(map(str, plain["levels"]))
    section.text += f". The plain one has {plain['overlays']} overlays and {levels} levels."
    if "cycles_per_recall" in plain and result(data, "scenario.platform.cpu") == "host":
        section.text += " Cycles count bus accesses, but not the firmware's own arithmetic."
    rows = [
        [label, number(composite.get(key)), number(plain[key])]
        for key, label in FIGURES.items()
        if key in plain
    ]
    header = ["Figure", composite["name"], "plain"]
    section.tables.append(Table("On the same rows and platform", header, rows, numeric=True))
    return section
