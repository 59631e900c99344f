"""Area and clock rate, from `cmacsim synth`."""

from report.content import Section, Table, Tile
from report.values import Data, labelled_results, number, result

RESOURCES = {
    "synthesis.logic_cells": "Logic cells",
    "synthesis.luts": "Four-input LUTs",
    "synthesis.flip_flops": "Flip-flops",
    "synthesis.ram_blocks": "RAM blocks",
    "synthesis.multipliers": "Multipliers, before mapping",
}
CYCLES = {
    "latency.recall.max": "Recall latency, worst",
    "throughput.cycles_per_recall": "Each recall, sustained",
    "throughput.cycles_per_train": "Each training step, sustained",
}


def times_at(data: Data, clock_mhz: float) -> Table:
    figures = {label: result(data, key) for key, label in CYCLES.items()}
    rows = [
        [label, number(cycles), number(1000 * cycles / clock_mhz)]
        for label, cycles in figures.items()
        if cycles is not None
    ]
    return Table(f"At {number(clock_mhz)} MHz", ["Figure", "Cycles", "ns"], rows, numeric=True)


def build(data: Data) -> Section:
    section = Section("Synthesis")
    synthesis = result(data, "synthesis")
    if not synthesis:
        return section
    device = synthesis["device"]
    rows = labelled_results(data, RESOURCES)
    section.tables.append(Table(f"Area on {device}", ["Resource", "Used"], rows, numeric=True))
    where = device if synthesis["placed"] else f"{device}, not placed"
    section.tiles.append(Tile("Area", number(synthesis["logic_cells"]), "cells", where))
    if not synthesis["placed"]:
        section.text = f"Mapped for the {device} family but not placed, so there is no clock rate."
        return section
    section.text = (
        f"Placed and routed on an {device}. The accelerator has more ports than the chip has pins, "
        f"so it sits in a wrapper of {number(synthesis['wrapper_cells'])} cells, not counted here."
    )
    section.tiles.append(Tile("Clock rate", number(synthesis["fmax_mhz"]), "MHz", "after routing"))
    section.tables.append(times_at(data, synthesis["fmax_mhz"]))
    return section
