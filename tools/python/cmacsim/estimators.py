"""scikit-learn estimators that give the accelerator's bits."""

import json
import numbers
import os
import tempfile
import warnings
from collections.abc import Sequence
from pathlib import Path
from typing import Any, Optional, TypeVar, Union

import numpy
from numpy.typing import NDArray
from sklearn.base import BaseEstimator, ClassifierMixin, RegressorMixin
from sklearn.utils import check_random_state, validation
from sklearn.utils.multiclass import check_classification_targets

from cmacsim import _core, columns
from cmacsim.installation import Location, Settings, assignments, call, flattened

Self = TypeVar("Self", bound="Estimator")

KEYS = {
    "overlays": "network.overlays",
    "levels": "network.levels",
    "weights": "network.weights",
    "weight_bits": "accelerator.weight_bits",
    "rate": "training.rate",
    "epochs": "training.epochs",
}


class RangeWarning(UserWarning):
    """Inputs lay outside the network's range, and were clamped."""


class Estimator(BaseEstimator):  # type: ignore[misc]
    """A parameter that is None has its scenario key's default, or is chosen as by cmacsim run.

    `categories` lists numeric columns to treat as names; columns of text always are. `settings`
    has any other scenario keys, such as {"network.basis": "linear"}.
    """

    def __init__(self, *, overlays: Optional[int] = None,
                 levels: Union[None, int, Sequence[int]] = None, weights: Optional[int] = None,
                 weight_bits: Optional[int] = None, rate: Optional[float] = None,
                 epochs: Optional[int] = None,
                 categories: Optional[Sequence[Union[int, str]]] = None,
                 random_state: Any = None, settings: Settings = None) -> None:
        self.overlays = overlays
        self.levels = levels
        self.weights = weights
        self.weight_bits = weight_bits
        self.rate = rate
        self.epochs = epochs
        self.categories = categories
        self.random_state = random_state
        self.settings = settings

    def save(self, path: Location) -> None:
        """Writes a weights file, which every command of cmacsim takes."""
        validation.check_is_fitted(self)
        with tempfile.TemporaryDirectory(dir=Path(path).absolute().parent) as scratch:
            whole = Path(scratch) / "weights"
            whole.write_bytes(self.network_.to_bytes())
            whole.replace(Path(path))

    @classmethod
    def load(cls: type[Self], path: Location) -> Self:
        """From a weights file, or the folder that holds one."""
        file = Path(path) / "weights.cmac" if Path(path).is_dir() else Path(path)
        estimator = cls()
        described = estimator._adopt(_core.Network(file.read_bytes(), str(file)))
        if bool(described["classes"]) != issubclass(cls, ClassifierMixin):
            other = "CMACClassifier" if described["classes"] else "CMACRegressor"
            raise _core.InputError(f"{file}: these are the weights of a {other}. Use that.")
        estimator.n_features_in_ = len(described["inputs"])
        if described["has_header"]:
            estimator.feature_names_in_ = numpy.array(described["inputs"], dtype=object)
        estimator._after_loading(described)
        return estimator

    def export(self, folder: Location, settings: Settings = None, *, name: str = "",
               backend: str = "both") -> str:
        """Writes RTL, driver and weights, as cmacsim export does, and returns its summary."""
        hardware = {key: value for key, value in flattened(self.settings).items()
                    if key.startswith(("accelerator.", "platform.", "processor.", "target."))}
        with tempfile.TemporaryDirectory(prefix="cmacsim-") as scratch:
            file = os.path.join(scratch, f"{type(self).__name__}.cmac")
            self.save(file)
            words = ["export", file, f"--out={os.path.abspath(folder)}", f"--backend={backend}"]
            passed, summary = call(words + ([f"--name={name}"] if name else []),
                                   {**hardware, **flattened(settings)})
        if not passed:
            raise RuntimeError(summary)
        return summary

    def _after_loading(self, described: dict[str, Any]) -> None:
        raise NotImplementedError

    def _adopt(self, network: _core.Network) -> dict[str, Any]:
        described: dict[str, Any] = json.loads(network.description())
        self.network_ = network
        self.settings_ = flattened(described["settings"])
        self.notes_: list[str] = described["notes"]
        self.categories_: list[list[str]] = described["categories"]
        self._takes_plain_arrays = not (described["has_header"] or any(self.categories_))
        return described

    def _has_same_columns(self, table: Any) -> bool:
        """If not, scikit-learn says how they differ."""
        if hasattr(table, "columns") and hasattr(self, "feature_names_in_"):
            return list(table.columns) == list(self.feature_names_in_)
        return bool(getattr(table, "shape", ())[1:] == (self.n_features_in_,))

    def _checked(self, X: Any, *y: Any, reset: bool, **options: Any) -> Any:
        table = columns.as_table(X)
        if reset:
            named = columns.named_columns(table, self.categories or ())
            self._labels = {i: columns.labels_in(columns.column_of(table, i)) for i in named}
        elif self._has_same_columns(table):
            self._labels = {i: labels for i, labels in enumerate(self.categories_) if labels}
        else:
            self._labels = {}
        table = columns.with_numbers(table, list(self._labels), lambda i, column: columns.places_in(
            self._labels[i], column, repr(getattr(column, "name", i))))
        # scikit-learn 1.6 made the method a function.
        check = getattr(validation, "validate_data", None) or type(self)._validate_data
        return check(self, table, *y, reset=reset, dtype=numpy.float64, order="C", **options)

    def _fit(self, X: NDArray[Any], y: NDArray[Any], classes: list[str], once: bool) -> Any:
        keys = {key: getattr(self, name) for name, key in KEYS.items()}
        if self.random_state is not None and not isinstance(self.random_state, numbers.Integral):
            keys["training.seed"] = check_random_state(self.random_state).randint(2**31)
        else:
            keys["training.seed"] = self.random_state
        keys = {key: value for key, value in keys.items() if value is not None}
        keys.update(flattened(self.settings))
        if once:
            keys["training.epochs"] = 1
        rows = numpy.ascontiguousarray(numpy.column_stack([X, y]), dtype=float)
        inputs, targets = X.shape[1], rows.shape[1] - X.shape[1]
        names = [f"column {i + 1}" for i in range(rows.shape[1])]
        has_header = hasattr(self, "feature_names_in_")
        if has_header:
            names = [*self.feature_names_in_, *(f"y{i + 1}" for i in range(targets))]
        labels = [self._labels.get(i, []) for i in range(inputs)] + [classes] * targets
        return self._adopt(
            _core.Network.fit(assignments(keys), rows, inputs, names, has_header, labels))

    def _answers(self, X: Any) -> NDArray[Any]:
        try:
            is_plain = self._takes_plain_arrays and type(X) is numpy.ndarray and X.ndim == 2
        except AttributeError:
            validation.check_is_fitted(self, "network_")
            raise
        clamped = -1
        if is_plain:
            answers = numpy.empty((len(X), *self._answer_shape))
            clamped = self.network_.predict(X, answers)
        if clamped < 0:
            X = self._checked(X, reset=False)
            answers = numpy.empty((len(X), *self._answer_shape))
            clamped = self.network_.predict(X, answers)
        if clamped:
            warnings.warn("Inputs outside the range of the training rows were clamped. "
                          "The setting network.range widens it.", RangeWarning, stacklevel=3)
        return answers

    _answer_shape: tuple[int, ...] = ()


class CMACRegressor(RegressorMixin, Estimator):  # type: ignore[misc]
    __doc__ = f"A CMAC for up to 16 inputs and 8 targets.\n\n    {Estimator.__doc__}"

    def fit(self, X: Any, y: Any) -> "CMACRegressor":
        return self._start(X, y, once=False)

    def partial_fit(self, X: Any, y: Any) -> "CMACRegressor":
        """Learns each row once. The first call also chooses the network and its scaling."""
        if not hasattr(self, "network_"):
            return self._start(X, y, once=True)
        X, y = self._checked(X, y, reset=False, multi_output=True, y_numeric=True)
        self.network_.learn(X, numpy.ascontiguousarray(y, dtype=float))
        return self

    def predict(self, X: Any) -> NDArray[Any]:
        return self._answers(X)

    def _start(self, X: Any, y: Any, once: bool) -> "CMACRegressor":
        X, y = self._checked(X, y, reset=True, multi_output=True, y_numeric=True)
        self._fit(X, y, [], once)
        self._answer_shape = y.shape[1:]
        return self

    def _after_loading(self, described: dict[str, Any]) -> None:
        self._answer_shape = () if described["targets"] == 1 else (described["targets"],)

    def _more_tags(self) -> dict[str, bool]:
        return {"multioutput": True}

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.target_tags.multi_output = True
        return tags


class CMACClassifier(ClassifierMixin, Estimator):  # type: ignore[misc]
    __doc__ = f"A CMAC for up to 16 inputs and 32 classes.\n\n    {Estimator.__doc__}"

    def fit(self, X: Any, y: Any) -> "CMACClassifier":
        return self._start(X, y, None, once=False)

    def partial_fit(self, X: Any, y: Any, classes: Any = None) -> "CMACClassifier":
        """Learns each row once. The first call needs all the classes, and chooses the network."""
        if not hasattr(self, "network_"):
            return self._start(X, y, classes, once=True)
        X, y = self._checked(X, y, reset=False)
        labels = [columns.label_of(value) for value in self._class_of_number]
        self.network_.learn(X, columns.places_in(labels, y, "y"))
        return self

    def predict(self, X: Any) -> NDArray[Any]:
        answers = self._answers(X)
        return self._class_of_number.take(answers.astype(numpy.intp))

    def _start(self, X: Any, y: Any, classes: Any, once: bool) -> "CMACClassifier":
        X, y = self._checked(X, y, reset=True)
        check_classification_targets(y)
        values = numpy.unique(y if classes is None else classes)
        labels = [columns.label_of(value) for value in values]
        described = self._fit(X, columns.places_in(labels, y, "y"), labels, once)
        self.classes_ = values
        self._class_of_number: NDArray[Any] = values[
            [labels.index(label) for label in described["classes"]]]
        return self

    def _after_loading(self, described: dict[str, Any]) -> None:
        self._class_of_number = columns.values_of(described["classes"])
        self.classes_ = numpy.sort(self._class_of_number)
