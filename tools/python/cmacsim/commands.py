"""run, explore and cosim, which do what the commands of those names do."""

import contextlib
import html
import json
import os
import shutil
import tempfile
import weakref
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any, Optional, Union

from cmacsim.installation import PACKAGE, Location, Settings, call, flattened
from cmacsim.plant import Plant, serving

Scenario = Union[Location, Mapping[str, Any]]


class Results(Mapping[str, Any]):
    """results.json. A key may be dotted, as in results["accuracy.test_rmse"]."""

    def __init__(self, folder: Path, passed: bool, summary: str) -> None:
        self.folder = folder
        self.passed = passed
        self.summary = summary
        self._figures: dict[str, Any] = json.loads((folder / "results.json").read_bytes())
        report = folder / "report.html"
        self._report = report.read_text("utf-8") if report.exists() else None

    def __getitem__(self, key: str) -> Any:
        value: Any = self._figures
        for part in key.split("."):
            if not isinstance(value, dict) or part not in value:
                raise KeyError(key)
            value = value[part]
        return value

    def __iter__(self) -> Iterator[str]:
        return iter(self._figures)

    def __len__(self) -> int:
        return len(self._figures)

    def __repr__(self) -> str:
        return self.summary

    def _repr_html_(self) -> str:
        if self._report is None:
            return f"<pre>{html.escape(self.summary)}</pre>"
        return (f'<iframe sandbox="allow-scripts" srcdoc="{html.escape(self._report)}" '
                'style="width: 100%; height: 50em; border: 0"></iframe>')


def perform(words: list[str], scenario: Optional[Scenario], settings: Settings,
            out: Optional[Location], options: dict[str, Any]) -> Results:
    """The last of `words` is followed by the scenario's file."""
    scratch = Path(tempfile.mkdtemp(prefix="cmacsim-"))
    with contextlib.ExitStack() as on_failure, contextlib.ExitStack() as services:
        on_failure.callback(shutil.rmtree, scratch)
        if hasattr(scenario, "to_csv"):
            scenario = {"data.train": scenario}
        is_file = not (scenario is None or isinstance(scenario, Mapping))
        keys = {**flattened(scenario if isinstance(scenario, Mapping) else {}),
                **flattened(settings)}
        environment = {}
        for key, value in keys.items():
            if isinstance(value, Plant):
                environment["CMACSIM_PLANT_SOCKET"] = services.enter_context(serving(value))
                keys[key] = PACKAGE / "remote-plant.so"
            elif isinstance(value, type):
                raise TypeError(f"{key} is a class. Give an object, as in {value.__name__}().")
            elif hasattr(value, "to_csv"):
                keys[key] = scratch / f"{key}.csv"
                value.to_csv(keys[key], index=False)
        folder = scratch / "out" if out is None else Path(out).absolute()
        words = [*words, os.path.abspath(str(scenario)) if is_file else "", f"--out={folder}"]
        for name, value in options.items():
            flag = "--" + name.replace("_", "-")
            if isinstance(value, bool) and name in ("report", "synthesis"):
                words += [] if value else [f"--no-{name}"]
            elif isinstance(value, bool):
                words += [flag] if value else []
            else:
                words += [f"{flag}={each}" for each in (value if type(value) is list else [value])]
        results = Results(folder, *call(words, keys, environment))
        services.close()
        on_failure.pop_all()
    weakref.finalize(results, shutil.rmtree, scratch, True)
    return results


def run(scenario: Scenario, settings: Settings = None, *, out: Optional[Location] = None,
        **options: Any) -> Results:
    """Trains and tests a scenario, which is a file or a dict.

    `settings` are as for --set, and `options` are the command's own, as in backend="tlm" or
    report=False. With no `out`, the files last as long as the results do.
    """
    return perform(["run"], scenario, settings, out, options)


def explore(scenario: Scenario, settings: Settings = None, *, out: Optional[Location] = None,
            **options: Any) -> Results:
    """Sweeps designs, and recommends one. The arguments are those of run()."""
    return perform(["explore"], scenario, settings, out, options)


def cosim(firmware: Location, scenario: Optional[Scenario] = None, settings: Settings = None, *,
          out: Optional[Location] = None, **options: Any) -> Results:
    """Runs an RV32 ELF file on the model and the RTL. The other arguments are those of run()."""
    return perform(["cosim", os.path.abspath(firmware), "--scenario"], scenario, settings, out,
                   options)
