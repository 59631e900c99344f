"""Finds values in the input and puts them into words."""

import json
from typing import Any

Data = dict[str, Any]


def result(data: Data, key: str) -> Any:
    """The value of a dotted key of results.json, or None."""
    value = data["results"]
    for part in key.split("."):
        value = value.get(part) if isinstance(value, dict) else None
    return value


def known_clock(data: Data) -> tuple[float, str] | None:
    """Its MHz, and what stands behind it. No time is given at a clock that is only assumed."""
    sources = {"user": "which you set", "target": "which the design reaches"}
    source = sources.get(result(data, "clock.source"))
    return (result(data, "clock.mhz"), source) if source else None


def number(value: float | None) -> str:
    """Counts in full, and measurements to four significant digits."""
    if value is None:
        return "\u2013"
    if isinstance(value, int) or 1000 <= abs(value) < 1e9:
        return f"{round(value):,}"
    return f"{value:.4g}"


def counted(count: int, singular: str, plural: str = "") -> str:
    return f"{count:,} {singular if count == 1 else plural or singular + 's'}"


def as_typed(value: Any) -> str:
    """A setting in full, as --set takes it."""
    return value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)


def labelled_results(data: Data, labels: dict[str, str]) -> list[list[str]]:
    """A table row for each of the keys that the results have."""
    values = {label: result(data, key) for key, label in labels.items()}
    return [[label, number(value)] for label, value in values.items() if value is not None]
