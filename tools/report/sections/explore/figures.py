"""What the sections of a sweep share."""

from matplotlib.axis import Axis
from matplotlib.ticker import LogLocator, NullFormatter

from report.values import Data

ERROR = "validation_rmse"
ERROR_RATE = "validation_error_rate"
LATENCY = "latency_max_ns"
CYCLES = "latency_max_cycles"
AREA = "area_um2"
MEMORY = "memory_kib"
CELLS = "logic_cells"

LABELS = {
    ERROR_RATE: "Validation error rate",
    ERROR: "Validation RMSE (data units)",
    LATENCY: "Worst latency (ns)",
    "end_to_end_max_ns": "Worst latency, end to end (ns)",
    MEMORY: "Memory (KiB)",
    CELLS: "Logic cells",
    AREA: "Area (\u00b5m\u00b2)",
    "recall_nj": "Energy of a recall (nJ)",
    "train_nj": "Energy of a training step (nJ)",
    "end_to_end_max_cycles": "Worst latency, end to end (cycles)",
    "latency_p50_cycles": "Median latency (cycles)",
    CYCLES: "Worst latency (cycles)",
    "cycles_per_recall": "Cycles per recall",
    "ns_per_recall": "Time per recall (ns)",
    "cycles_per_train": "Cycles per training step",
    "sram_accesses_per_recall": "SRAM accesses per recall",
    "ram_blocks": "RAM blocks",
    "dsp_blocks": "DSP blocks",
    "single_port_rams": "Single-port RAMs",
    "clock_mhz": "Clock (MHz)",
}


def built_points(data: Data) -> list[Data]:
    return [point for point in data.get("points", []) if point["status"] == "ok"]


def error_of(points: list[Data]) -> str:
    """The name of the error that ranks them."""
    return ERROR_RATE if any(ERROR_RATE in point["figures"] for point in points) else ERROR


def labels_of(points: list[Data]) -> dict[str, str]:
    """Those of the figures that some point has any of."""
    return {
        name: label
        for name, label in LABELS.items()
        if name == error_of(points) == ERROR_RATE
        or any(point["figures"].get(name) for point in points)
        and (name != ERROR or error_of(points) == ERROR)
    }


def swept(point: Data) -> Data:
    return {**point["network"], **point["architecture"]}


def swept_keys(points: list[Data]) -> list[str]:
    return list(dict.fromkeys(key for point in points for key in swept(point)))


def spread_out(axis: Axis, values: list[float]) -> None:
    """A log scale with plain numbers, where the values span enough to need one."""
    if min(values) <= 0 or max(values) < 4 * min(values):
        return
    axis.axes.set(**{f"{axis.axis_name}scale": "log"})
    span = max(values) / min(values)
    steps = (1, 2, 5) if span < 30 else (1, 3) if span < 300 else (1,)
    axis.set_major_locator(LogLocator(subs=steps))
    axis.set_major_formatter("{x:,g}")
    axis.set_minor_formatter(NullFormatter())
