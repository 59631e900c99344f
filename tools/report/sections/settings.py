"""The resolved scenario, and the memory that it takes."""

from report.content import Section, Table, Tile
from report.values import Data, as_typed, number, result

# JSON keeps no order, so known sections follow that of a scenario file.
ORDER = ["data", "network", "training", "accelerator", "platform", "processor"]


def build(data: Data) -> Section:
    section = Section("Settings", "The scenario as it ran, with defaults and choices filled in.")
    scenario = result(data, "scenario") or {}
    for name in dict.fromkeys([*ORDER, *scenario]):
        if entry := scenario.get(name):
            settings = entry if isinstance(entry, dict) else {name: entry}
            rows = [[key, as_typed(value)] for key, value in settings.items()]
            section.tables.append(Table(f"[{name}]", [], rows))
    if memory := result(data, "memory"):
        physical, usable = number(memory["physical_words"]), number(memory["usable_words"])
        section.tiles.append(Tile("Weight memory", physical, "words", f"{usable} usable"))
    return section
