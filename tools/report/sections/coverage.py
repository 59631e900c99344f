"""Functional, line and toggle coverage, with what was missed and what was left out."""

import math
import re
from collections import Counter

from report.content import Section, Table, Tile
from report.values import Data, number, result

KINDS = {"functional": "bins", "line": "blocks", "toggle": "bits"}
MOST_HOLES = 30


def fraction(count: Data | None) -> str:
    return f"{count['reached']:,} / {count['total']:,}" if count else number(None)


def percent(count: Data) -> str:
    """Rounded down, so that only all of them read as 100."""
    return f"{math.floor(1000 * count['reached'] / count['total']) / 10:g}"


def tile(kind: str, count: Data) -> Tile:
    detail = f"{fraction(count)} {KINDS[kind]}"
    if count.get("exclusions"):
        detail += f"; {percent(count['without_exclusions'])}% without exclusions"
    return Tile(f"{kind.capitalize()} coverage", percent(count), "%", detail)


def groups_table(functional: Data) -> Table:
    groups = functional["groups"]
    rows = [[each["name"], fraction(each), number(min(each["bins"].values()))] for each in groups]
    missed = [index for index, each in enumerate(groups) if each["reached"] < each["total"]]
    header = ["Group", "Bins hit", "Fewest hits"]
    return Table("Functional bins", header, rows, numeric=True, failed_rows=missed)


def files_table(lines: Data, toggles: Data) -> Table:
    names = sorted(lines.keys() | toggles.keys())
    rows = [
        [name.rpartition("/")[2], fraction(lines.get(name)), fraction(toggles.get(name))]
        for name in names
    ]
    return Table("RTL files", ["File", "Blocks", "Bits"], rows, numeric=True)


def holes_table(kind: str, holes: list[str]) -> Table:
    # The bits of one signal make one row.
    counts = Counter(re.sub(r"\[.*", "", hole) for hole in holes)
    rows = [[name, number(count)] for name, count in counts.most_common(MOST_HOLES)]
    title = f"{KINDS[kind].capitalize()} not reached"
    if len(counts) > MOST_HOLES:
        title += f": the first {MOST_HOLES} of {len(counts):,} places"
    return Table(title, [], rows, numeric=True)


def build(data: Data) -> Section:
    section = Section("Coverage")
    if not (coverage := result(data, "coverage")):
        return section
    section.tiles = [tile(kind, count) for kind, count in coverage.items()]
    section.tables.append(groups_table(coverage["functional"]))
    if "line" in coverage:
        section.text = "Counts are merged over all builds, and over the instances of a module."
        section.tables.append(files_table(coverage["line"]["files"], coverage["toggle"]["files"]))
        for kind in ("line", "toggle"):
            unit = KINDS[kind].capitalize()
            rows = [[number(one["points"]), one["reason"]] for one in coverage[kind]["exclusions"]]
            if rows:
                section.tables.append(Table(f"{unit} left out", [unit, "Reason"], rows))
    else:
        section.text = "Run with --coverage to count the RTL's lines and toggles too."
    section.tables += [
        holes_table(kind, count["holes"]) for kind, count in coverage.items() if count["holes"]
    ]
    return section
