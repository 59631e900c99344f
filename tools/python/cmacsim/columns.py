"""Columns of names in arrays and data frames, and their labels in a network."""

import numbers
from collections.abc import Callable, Iterable
from typing import Any

import numpy
from numpy.typing import NDArray

from cmacsim import _core

MOST_LABELS = 255


def label_of(value: Any) -> str:
    if value is None or isinstance(value, numbers.Real) and value != value:
        raise ValueError("a category or class is missing (None or NaN)")
    is_number = isinstance(value, numbers.Real) and not isinstance(value, bool)
    return _core.label_of(float(value)) if is_number else str(value)


def values_of(labels: list[str]) -> NDArray[Any]:
    """Numbers or truth values, if that is what all the labels stand for."""
    if set(labels) == {"False", "True"}:
        return numpy.array([label == "True" for label in labels])
    try:
        values = numpy.array(labels, dtype=float)
    except ValueError:
        return numpy.array(labels)
    if [_core.label_of(value) for value in values] != labels:
        return numpy.array(labels)
    return values.astype(int) if (values == values.round()).all() else values


def labels_in(column: Iterable[Any]) -> list[str]:
    """With the first spelling of each."""
    labels: list[str] = []
    for label in map(label_of, dict.fromkeys(column)):
        if len(labels) <= MOST_LABELS and _core.place_in(labels, label) == len(labels):
            labels.append(label)
    if len(labels) > MOST_LABELS:
        raise _core.InputError(f"a column of names, such as {labels[0]!r}, has more than "
                               f"{MOST_LABELS} different ones. Group them, or leave it out.")
    return labels


def places_in(labels: list[str], column: Iterable[Any], name: str) -> NDArray[Any]:
    cells = list(column)
    known = {value: _core.place_in(labels, label_of(value)) for value in set(cells)}
    if len(labels) in known.values():
        row = next(row for row, value in enumerate(cells) if known[value] == len(labels))
        raise _core.InputError(f"row {row}: {cells[row]!r} in {name} was not seen in training. "
                               f"Use one of {', '.join(map(repr, labels[:12]))}.")
    return numpy.array([known[value] for value in cells], dtype=float)


def as_table(rows: Any) -> Any:
    """A data frame, or an array with two axes if it can be one. Anything else stays as it is."""
    if isinstance(rows, (list, tuple)) or getattr(rows, "dtype", numpy.dtype(float)).kind in "US":
        return numpy.array(rows, dtype=object)
    return rows


def column_of(table: Any, index: int) -> Any:
    return table.iloc[:, index] if hasattr(table, "iloc") else table[:, index]


def named_columns(table: Any, declared: Iterable[Any]) -> list[int]:
    """Those that hold text, and the `declared` ones, which are names or numbers from 0."""
    if not (hasattr(table, "iloc") or isinstance(table, numpy.ndarray)) or table.ndim != 2:
        return []
    names = list(getattr(table, "columns", ()))
    found = set()
    for key in declared:
        if key not in names and key not in range(table.shape[1]):
            raise _core.InputError(f"categories: there is no column {key!r}.")
        found.add(names.index(key) if key in names else key)
    for index in range(table.shape[1]):
        column = column_of(table, index)
        if column.dtype.name == "category" or (
                column.dtype.kind in "OT" and any(isinstance(cell, str) for cell in column)):
            found.add(index)
    return sorted(found)


def with_numbers(table: Any, indices: list[int], number: Callable[[int, Any], Any]) -> Any:
    """A copy in which those columns are what `number` makes of them."""
    if not indices:
        return table
    changed = table.copy() if hasattr(table, "iloc") else table.astype(object)
    for index in indices:
        values = number(index, column_of(table, index))
        if hasattr(table, "iloc"):
            changed[table.columns[index]] = values
        else:
            changed[:, index] = values
    return changed
