"""A regression's failure, and what its stimulus was made of."""

from report.content import Section, Table, Tile
from report.values import Data, counted, number, result

TRAFFIC = {
    "mixed": "All actions, by TLM",
    "pins": "All actions, on the pins",
    "reset": "After a hard reset",
    "streams": "Long streams",
}
MOST_ROWS = 100


def build_failure(data: Data) -> Section:
    section = Section("The failing case")
    if failure := result(data, "verify.failure"):
        actions = failure["actions"]
        section.text = f"It has {len(actions):,} of the {failure['actions_at_first']:,} actions."
        section.items = [
            f"Replay: {failure['replay']}",
            f"Build {failure['build']}: {failure['parameters']}",
        ]
        rows = [[str(action["number"]), action["name"]] for action in actions[:MOST_ROWS]]
        section.tables.append(Table("Actions", ["Number", "Action"], rows))
        if accesses := failure["last_accesses"]:
            rows = [[access] for access in accesses]
            section.tables.append(Table("The model's last accesses", [], rows))
    return section


def build(data: Data) -> Section:
    section = Section("Stimulus")
    if not (verify := result(data, "verify")):
        return section
    builds = verify["builds"]
    section.text = f"Seed {verify['seed']}. results.json has the parameters of every build."
    operations = number(result(data, "cosim.operations"))
    section.tiles.append(Tile("Operations", operations, "", "on " + counted(len(builds), "build")))
    rows = [
        [TRAFFIC[kind], *(number(totals[key]) for key in ("operations", "learning", "accesses"))]
        for kind, totals in verify["traffic"].items()
    ]
    header = ["Traffic", "Operations", "Learning", "Accesses"]
    section.tables.append(Table("By traffic", header, rows, numeric=True))
    rows = [[each["name"], number(each["operations"]), number(each["cycles"])] for each in builds]
    title = "By build" if len(rows) <= MOST_ROWS else f"The first {MOST_ROWS} builds"
    header = ["Build", "Operations", "Cycles"]
    section.tables.append(Table(title, header, rows[:MOST_ROWS], numeric=True))
    return section
