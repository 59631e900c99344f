"""The accelerator's three commands, on the core, the model or the RTL."""

import json
from pathlib import Path
from typing import Any, NamedTuple, Union

import numpy
from numpy.typing import ArrayLike
from sklearn.utils.validation import check_is_fitted

from cmacsim import _core, columns
from cmacsim.estimators import Estimator
from cmacsim.installation import Location, Settings, assignments

RECALL, TRAIN, UPDATE = range(3)


class Answer(NamedTuple):
    """Of one sample, or with a first axis for a batch."""

    outputs: Any  # From before any learning.
    cycles: Any  # From the driver's call to its return. The core has none, and gives 0.


class Accelerator:
    """Holds its own copy of a trained network: an estimator, a weights file, or its folder.

    `backend` is "core", "tlm" or "rtl". `settings` give the hardware, as in
    {"accelerator.lanes": 8}. A folder's own are the defaults.
    """

    def __init__(self, network: Union[Estimator, Location], backend: str = "tlm",
                 settings: Settings = None) -> None:
        if backend not in ("core", "tlm", "rtl"):
            raise _core.InputError(f'there is no back end {backend!r}. Use "core", "tlm" or "rtl".')
        if isinstance(network, Estimator):
            check_is_fitted(network)
            source, given = network.network_, assignments(network.settings)
        elif (path := Path(network)).is_dir():
            source = _core.Network((path / "weights.cmac").read_bytes(), str(path))
            given = assignments(json.loads((path / "results.json").read_bytes())["scenario"])
        else:
            source, given = _core.Network(path.read_bytes(), str(path)), []
        hardware = [each for each in given if each.startswith("accelerator.")]
        described = json.loads(source.description())
        self.inputs: list[str] = described["inputs"]
        self.classes: list[str] = described["classes"]
        self._categories: list[list[str]] = described["categories"]
        self._outputs: int = described["outputs"]
        self._commands = _core.Commands(source, backend, hardware + assignments(settings))

    def recall(self, inputs: ArrayLike) -> Answer:
        return self._run(RECALL, inputs, 0)

    def train(self, inputs: ArrayLike, targets: ArrayLike) -> Answer:
        return self._run(TRAIN, inputs, targets)

    def update(self, inputs: ArrayLike, errors: ArrayLike) -> Answer:
        """Moves the outputs by the rate times these errors."""
        return self._run(UPDATE, inputs, errors)

    def _run(self, kind: int, inputs: Any, operands: Any) -> Answer:
        if hasattr(inputs, "columns") and set(self.inputs) <= set(inputs.columns):
            inputs = inputs[self.inputs]
        named = [i for i, labels in enumerate(self._categories) if labels]
        table = numpy.asarray(inputs, dtype=object if named else float)
        if table.ndim not in (1, 2) or table.shape[-1] != len(self.inputs):
            raise _core.InputError(f"the inputs have the shape {table.shape}. Give one sample of "
                                   f"{len(self.inputs)} values, or rows of them.")
        rows = numpy.ascontiguousarray(columns.with_numbers(
            table.reshape(-1, len(self.inputs)), named,
            lambda i, column: columns.places_in(self._categories[i], column, self.inputs[i])),
            float)
        values = numpy.zeros((len(rows), self._outputs))
        if kind != RECALL:
            if numpy.size(operands) != values.size or numpy.asarray(operands).dtype.kind in "OUS":
                raise _core.InputError(f"each sample needs {self._outputs} numbers to learn from, "
                                       "one for each output.")
            values[:] = numpy.reshape(operands, values.shape)
        if not (numpy.isfinite(rows).all() and numpy.isfinite(values).all()):
            raise _core.InputError("a value is NaN or infinite. Leave that sample out.")
        cycles = numpy.empty(len(rows))
        self._commands.run(kind, rows, values, cycles)
        outputs = values[:, 0] if self._outputs == 1 else values
        if table.ndim == 1:
            return Answer(outputs[0], int(cycles[0]))
        return Answer(outputs, cycles.astype(int))
