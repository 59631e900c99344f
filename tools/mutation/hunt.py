"""Has cmacsim verify look for many mutants at once, and tells which of them it finds."""

import json
import os
import subprocess
import tempfile
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from mutation.mutants import SELECTOR_VARIABLE

PASS, FAIL, BAD_INPUT = range(3)
Group = list[int]  # Mutants, by their numbers in the draw.
Failures = dict[int, Any]


class Trouble(Exception):
    """Something that says nothing about a mutant."""


def halves(group: Group) -> list[Group]:
    return [group[:len(group) // 2], group[len(group) // 2:]]


@dataclass(frozen=True)
class Hunt:
    program: Path
    rtl_dir: Path
    count: int

    def verify(self, group: Group, options: list[str]) -> Any:
        """The `verify` part of the results, with these mutants on."""
        switches = "".join("01"[number in group] for number in range(self.count))
        with tempfile.TemporaryDirectory() as out:
            run = subprocess.run(
                [self.program, "verify", "--rtl-dir", self.rtl_dir, "--out", out, "--no-report",
                 "--no-shrink", *options],
                capture_output=True, text=True, errors="replace",
                env=os.environ | {SELECTOR_VARIABLE: switches})
            if run.returncode not in (PASS, FAIL):
                raise Trouble(run.stderr)
            return json.loads(Path(out, "results.json").read_bytes())["verify"]

    def culprits(self, group: Group, failure: Any) -> Failures:
        """Those of the group that fail this case on their own."""
        replay = ["--build", failure["build"], "--replay", failure["case"]]

        def failure_of(part: Group) -> Any:
            return self.verify(part, replay).get("failure")

        found: Failures = {}
        failing = [(group, failure)]
        with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
            while failing:
                found |= {part[0]: why for part, why in failing if len(part) == 1}
                parts = [half for part, _ in failing if len(part) > 1 for half in halves(part)]
                results = pool.map(failure_of, parts)
                failing = [(part, why) for part, why in zip(parts, results) if why]
        return found

    def catch(self, group: Group, options: list[str]) -> Failures:
        """A mutant counts only if it fails alone. One that another hides can only be missed."""
        caught: Failures = {}
        while group and (failure := self.verify(group, options).get("failure")):
            if not (found := self.culprits(group, failure)):
                first, second = halves(group)
                return caught | self.catch(first, options) | self.catch(second, options)
            caught |= found
            group = [number for number in group if number not in found]
        return caught
