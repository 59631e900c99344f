"""Area, clock rate and energy on the target."""

from report import charts
from report.content import Chart, Section, Table, Tile
from report.values import Data, known_clock, number, result

RESOURCES = {
    "logic_cells": "Logic cells",
    "luts": "LUTs",
    "flip_flops": "Flip-flops",
    "ram_blocks": "RAM blocks",
    "dsp_blocks": "DSP blocks",
    "single_port_rams": "Single-port RAMs",
    "multipliers": "Multipliers, before mapping",
}
ON_CELLS = {
    "area_um2": "Area (\u00b5m\u00b2)",
    "macros_um2": "Of that, in modelled macros",
    "ram_blocks": "Memory macros",
    "logic_cells": "Cells",
    "flip_flops": "Flip-flops",
}
CYCLES = {
    "latency.recall.max": "Recall latency, worst",
    "latency.end_to_end.max": "The same, as the firmware sees it",
    "throughput.cycles_per_recall": "Each recall, sustained",
    "throughput.cycles_per_train": "Each training step, sustained",
}


def times_at(data: Data, clock_mhz: float, source: str) -> Table:
    figures = {label: result(data, key) for key, label in CYCLES.items()}
    rows = [
        [label, number(cycles), number(1000 * cycles / clock_mhz)]
        for label, cycles in figures.items()
        if cycles is not None
    ]
    return Table(f"At {clock_mhz:g} MHz, {source}", ["Figure", "Cycles", "ns"], rows, numeric=True)


def resources_table(area: Data) -> Table:
    capacity = area["capacity"]
    labels = ON_CELLS if "area_um2" in area else RESOURCES
    shown = [name for name in labels if area.get(name) or name in capacity]
    rows = [[labels[name], number(area[name]), number(capacity.get(name))] for name in shown]
    header = ["Resource", "Used", "The part has"]
    table = Table(f"Area on {area['device']}", header, rows, numeric=True)
    table.failed_rows = [
        row for row, name in enumerate(shown) if area[name] > capacity.get(name, area[name])
    ]
    return table


def shares_chart(title: str, unit: str, sizes: dict[str, float], caption: str) -> Chart:
    axes = charts.new_axes(unit, "")
    names = sorted(sizes, key=lambda name: sizes[name])
    bars = axes.barh(names, [sizes[name] for name in names], color=charts.BLUE)
    whole = sum(sizes.values())
    axes.bar_label(bars, [f"{sizes[name] / whole:.0%}" for name in names], padding=3, fontsize=9.5)
    axes.margins(x=0.15)
    axes.grid(axis="y", visible=False)
    return charts.finish(axes, title, caption)


def add_energy(section: Section, energy: Data) -> None:
    parts = dict(energy["by_block"])
    parts.update({f"{name} macros": each for name, each in energy.get("by_memory", {}).items()})
    recall = {name: each["recall_nj"] for name, each in parts.items()}
    caption = "From the firmware at work on the gates, with no wires or clock tree."
    section.charts.append(shares_chart("Energy of a recall", "nJ", recall, caption))
    parts.update({"In all": energy, "Of that, in clock pins": energy["clock"]})
    rows = [[name, number(nj["recall_nj"]), number(nj["train_nj"])] for name, nj in parts.items()]
    section.tables.append(Table("Energy, in nJ", ["Block", "Recall", "Train"], rows, numeric=True))
    section.tiles.append(Tile("Energy", number(energy["recall_nj"]), "nJ", "for a recall"))


def how_measured(area: Data) -> str:
    if "placed" not in area:
        return "These are estimates."
    if area["placed"]:
        return (
            f"Placed and routed on {area['device']}. The accelerator has more ports than the chip "
            f"has pins, so it sits in a wrapper of {number(area['wrapper_cells'])} more cells."
        )
    if "area_um2" in area:
        return "Mapped to standard cells and timed before layout. The memory macros are a model."
    return f"Mapped for {area['device']} but not placed, so there is no clock rate."


def build(data: Data) -> Section:
    section = Section("Synthesis")
    area = result(data, "synthesis")
    if not area and result(data, "scenario.target"):
        area = result(data, "estimate")
    if not area:
        return section
    is_measured = "placed" in area
    on_cells = "area_um2" in area
    section.text = how_measured(area)
    section.tables.append(resources_table(area))
    unit = "\u00b5m\u00b2" if on_cells else "Logic cells"
    caption = "A gate counts with the register that it feeds."
    section.charts.append(shares_chart("Logic by block", unit, area["area_by_block"], caption))
    where = area["device"] + ("" if is_measured else ", estimated")
    if on_cells:
        section.tiles.append(Tile("Area", number(area["area_um2"] / 1e6), "mm\u00b2", where))
    else:
        section.tiles.append(Tile("Area", number(area["logic_cells"]), "cells", where))
    if area["fmax_mhz"]:
        how = "estimated" if not is_measured else "before layout" if on_cells else "after routing"
        section.tiles.append(Tile("Clock rate", number(area["fmax_mhz"]), "MHz", how))
        section.items.append(f"Critical path: {area['critical_path']}.")
    if clock := known_clock(data):
        section.tables.append(times_at(data, *clock))
    if energy := result(data, "energy"):
        add_energy(section, energy)
    return section
