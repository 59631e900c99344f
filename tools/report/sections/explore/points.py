"""Every point, and why some could not be built."""

from report.content import Section, Table
from report.sections.explore.figures import built_points, error_of, labels_of, swept, swept_keys
from report.values import Data, as_typed, counted, number

MOST_ROWS = 2000
MOST_NUMBERS = 8


def points_table(points: list[Data]) -> Table:
    keys = swept_keys(points)
    labels = labels_of(points)
    error = error_of(points)
    best_first = sorted(points, key=lambda point: (not point["pareto"], point["figures"][error]))
    rows = [
        [
            str(point["point"]),
            "yes" if point["pareto"] else "no",
            "no" if point["missed_limits"] else "yes",
            *(number(point["figures"].get(name)) for name in labels),
            *(as_typed(swept(point).get(key, "")) for key in keys),
            point["confirmed"],
            point["rerun"],
        ]
        for point in best_first[:MOST_ROWS]
    ]
    header = ["Point", "Front", "In limits", *labels.values(), *keys, "Confirmed by", "Rerun"]
    title = "Designs" if len(rows) == len(points) else f"The first {len(rows):,} designs"
    return Table(title, header, rows, numeric=True, sortable=True)


def unbuilt_table(points: list[Data]) -> Table:
    numbers: dict[str, list[str]] = {}
    for point in points:
        reason = f"{point['status'].capitalize()}: {point['reason']}"
        numbers.setdefault(reason, []).append(str(point["point"]))
    rows = []
    for reason, each in list(numbers.items())[:MOST_ROWS]:
        rest = f" and {len(each) - MOST_NUMBERS:,} more" if len(each) > MOST_NUMBERS else ""
        rows.append([", ".join(each[:MOST_NUMBERS]) + rest, reason])
    return Table(f"{counted(len(points), 'point')} not built", ["Points", "Reason"], rows)


def build(data: Data) -> Section:
    section = Section(
        "Points",
        "Click a column's name to sort by it. points.csv has every point and figure. Run a "
        "point's command in the folder of this page.",
    )
    if points := built_points(data):
        section.tables.append(points_table(points))
    if unbuilt := [point for point in data.get("points", []) if point["status"] != "ok"]:
        section.tables.append(unbuilt_table(unbuilt))
    return section
