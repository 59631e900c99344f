"""Tracking error in a closed loop, with the network and under PD control alone."""

from report import charts
from report.content import Chart, Section, Table, Tile
from report.values import Data, counted, number, result

STAGES = {
    "learned": "Learned, weights frozen",
    "changed": "First trial after the load changes",
    "recovered": "Last trial, weights frozen",
}


def trials_chart(control: Data, change_after: int) -> Chart:
    errors = control["trial_rmse"]
    axes = charts.new_axes(
        "Trial (periods of the motion)", f"RMS error ({control['unit']}, log scale)"
    )
    axes.set_yscale("log")
    axes.yaxis.set_major_formatter("{x:g}")
    axes.yaxis.set_minor_formatter("")
    axes.plot(range(1, len(errors) + 1), errors, color=charts.BLUE, label="PD and network",
              marker="o" if len(errors) <= 40 else "", ms=3)
    trials = [0.5, change_after + 0.5]
    levels = [control["learned"]["pd_rmse"]] * 2
    caption = "The network starts from zero weights."
    if "recovered" in control:
        trials += [change_after + 0.5, len(errors) + 0.5]
        levels += [control["recovered"]["pd_rmse"]] * 2
        caption += f" The load changes after trial {change_after}."
    axes.plot(trials, levels, color=charts.GREY, linestyle="--", label="PD alone")
    charts.count_ticks(axes.xaxis)
    return charts.finish(axes, "Error by trial", caption)


def last_trial_chart(control: Data, axis: str) -> Chart:
    trial = control["last_trial"]
    axes = charts.new_axes("Time in the trial (s)", f"Wanted \u2212 actual ({control['unit']})")
    axes.plot(trial["seconds"], trial["error"][axis], color=charts.BLUE, label="PD and network")
    axes.plot(trial["seconds"], trial["pd_error"][axis], color=charts.GREY, linestyle="--",
              label="PD alone")
    return charts.finish(axes, f"Last trial: {axis}", "With the weights frozen.")


def build(data: Data) -> Section:
    section = Section("Control")
    control = result(data, "control")
    if not control:
        return section
    missed = counted(control["missed_samples"], "sample")
    detail = f"of {number(control['sample_cycles'])} between samples; {missed} missed"
    worst = number(control["latency"]["max"])
    section.tiles.append(Tile("Sample to actuation, worst", worst, "cycles", detail))
    if "learned" not in control:
        return section
    unit = control["unit"]
    section.text = "The error is over every axis and every sampling instant of a trial."
    section.charts.append(trials_chart(control, result(data, "scenario.control.change_after")))
    section.charts += [last_trial_chart(control, axis) for axis in control["last_trial"]["error"]]
    rows = [
        [label] + [number(control[key][figure]) for figure in ("rmse", "pd_rmse", "improvement")]
        for key, label in STAGES.items()
        if key in control
    ]
    header = ["Trial", "PD and network", "PD alone", "Ratio"]
    section.tables.append(Table(f"RMS error ({unit})", header, rows, numeric=True))
    last = control.get("recovered", control["learned"])
    detail = f"{number(last['pd_rmse'])} under PD alone"
    section.tiles.insert(0, Tile("Tracking error", number(last["rmse"]), unit, detail))
    return section
