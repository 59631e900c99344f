"""What the user should know before trusting the figures."""

from report.content import Section, Table
from report.values import Data, as_typed, labelled_results, number, result

COUNTS = {
    "counts.clamped_inputs": "Inputs out of range, clamped",
    "counts.saturated_weights": "Saturated weights",
}


def bounds(check: Data) -> str:
    signs = {"min": "\u2265", "max": "\u2264"}
    return ", ".join(
        f"{sign}\u00a0{as_typed(check[key])}"
        for key, sign in signs.items()
        if check.get(key) is not None
    )


def build(data: Data) -> Section:
    section = Section("Notes and checks", items=result(data, "notes") or [])
    if checks := result(data, "expectations"):
        rows = [
            [each["key"], number(each["value"]), bounds(each), "met" if each["pass"] else "failed"]
            for each in checks
        ]
        failed = [index for index, check in enumerate(checks) if not check["pass"]]
        header = ["Figure", "Value", "Bound", "Result"]
        section.tables.append(
            Table("Expectations", header, rows, numeric=True, failed_rows=failed, wide=True)
        )
    if rows := labelled_results(data, COUNTS):
        section.tables.append(Table("Limits reached", ["Event", "Count"], rows, numeric=True))
    return section
