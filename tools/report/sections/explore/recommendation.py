"""The recommended design, or the nearest ones to the limits."""

from report.content import Section, Table, Tile
from report.sections.explore.figures import labels_of, swept
from report.values import Data, as_typed, number, result


def settings_table(title: str, point: Data) -> Table:
    rows = [[key, as_typed(value)] for key, value in swept(point).items()]
    rows += [[f"{key} (chosen)", as_typed(value)] for key, value in point["chosen"].items()]
    return Table(title, [], rows)


def figures_table(points: list[Data], limits: Data) -> Table:
    rows = [
        [label, *(number(each["figures"].get(name)) for each in points), number(limits.get(name))]
        for name, label in labels_of(points).items()
    ]
    header = ["Figure", *(f"Point {point['point']}" for point in points), "Limit"]
    return Table("Figures from the sweep", header, rows, numeric=True)


def build(data: Data) -> Section:
    explore = result(data, "explore")
    if not explore:
        return Section("Recommendation")
    if best := explore.get("recommended"):
        shown = [best]
        text = "recommended.toml holds this design, ready for cmacsim run or cmacsim export."
        items = [f"What binds: {best['binding_limit']}", f"Runner-up: {best['runner_up']}"]
        if (untrained := result(data, "memory.untrained_share")) is not None:
            items.append(f"{untrained:.0%} of the weights are never trained.")
        section = Section("Recommendation", text, items=items + best["evidence"])
    else:
        shown = explore["nearest"]
        misses = [f"Point {point['point']}: {point['missed_limits']}." for point in shown]
        section = Section("Nearest designs", "Each misses a limit.", items=misses)
    if shown:
        section.tables.append(figures_table(shown, explore["limits"]))
    section.tables += [settings_table(f"Point {point['point']}", point) for point in shown]
    detail = f"{number(explore['pareto'])} on the front"
    section.tiles.append(Tile("Explored", number(explore["points"]), "points", detail))
    return section
