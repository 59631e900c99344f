"""The command line: draws mutants, has cmacsim verify look for each, and reports."""

import argparse
import json
import sys
import tempfile
import tomllib
from collections import Counter
from pathlib import Path
from typing import Any

from mutation.hunt import BAD_INPUT, FAIL, PASS, Failures, Hunt, Trouble
from mutation.mutants import Mutant, all_mutants, draw, selector_package, with_selector

HERE = Path(__file__).resolve().parent
# For each build. Most mutants fall to the first, which is short.
ROUNDS = [["--actions", "100", "--operations", "0"], ["--actions", "1000", "--operations", "5e4"]]


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="mutation", description=__doc__)
    parser.add_argument("--count", type=int, default=300, help="mutants to draw (default: 300)")
    parser.add_argument("--seed", type=int, default=1, help="of the draw (default: 1)")
    parser.add_argument("--only", action="append", metavar="NAME",
                        help="run only this mutant of the draw; repeatable")
    parser.add_argument("--build", action="append", default=[], metavar="NAME",
                        help="verify only this build, not all corners; repeatable")
    parser.add_argument("--quick", action="store_true", help="give survivors no longer run")
    parser.add_argument("--rtl-dir", type=Path, default=HERE.parents[1] / "rtl", metavar="DIR")
    parser.add_argument("--program", type=Path, default=HERE.parents[1] / "build/bin/cmacsim")
    parser.add_argument("--json", type=Path, metavar="FILE", help="write each mutant's fate here")
    arguments = parser.parse_args()
    if arguments.count < 1:
        parser.error("--count must be at least 1")
    return arguments


def write_mutated(sources: dict[str, str], mutants: list[Mutant], folder: Path) -> None:
    files = {"mutation_pkg.sv": selector_package(len(mutants))}
    files |= {name: with_selector(name, text, mutants) for name, text in sources.items()}
    for name, text in (files | {"files.f": "\n".join(files)}).items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, encoding="utf-8")


def hunt_down(arguments: argparse.Namespace, hunt: Hunt, wanted: list[int]) -> Failures:
    builds = [word for build in arguments.build for word in ("--build", build)]
    unmutated = hunt.verify([], builds + ROUNDS[0])
    if "failure" in unmutated:
        raise Trouble(f"the RTL fails on the build {unmutated['failure']['build']} with no mutant "
                      "on; see what cmacsim verify says")
    caught: Failures = {}
    for effort in ROUNDS[:1] if arguments.quick else ROUNDS:
        for build in unmutated["builds"]:
            at_large = [number for number in wanted if number not in caught]
            caught |= hunt.catch(at_large, ["--build", build["name"], *effort])
            print(f"{len(wanted) - len(caught)} left after {build['name']}", file=sys.stderr)
    return caught


def judge(mutant: Mutant, failure: Any, equivalents: dict[str, Any]) -> dict[str, Any]:
    fate = {"name": mutant.name, "place": f"{mutant.file}:{mutant.line}",
            "operator": mutant.operator, "target": mutant.site.target,
            "before": mutant.before, "after": mutant.after}
    claim = equivalents.get(mutant.name)
    if failure:
        found = {"build": failure["build"], "case": failure["case"],
                 "finding": failure["reason"] or failure["first_mismatch"]}
        return fate | found | {"fate": "caught, yet listed as equivalent" if claim else "caught"}
    return fate | ({"fate": "equivalent", "why": claim["why"]} if claim else {"fate": "survived"})


def run_mutants(arguments: argparse.Namespace) -> list[dict[str, Any]]:
    names = (arguments.rtl_dir / "files.f").read_text().split()
    if any(Path(name).is_absolute() or ".." in Path(name).parts for name in names):
        raise Trouble("files.f names a file outside its folder; move that in")
    sources = {name: (arguments.rtl_dir / name).read_text("utf-8", "replace") for name in names}
    population = [each for name, text in sources.items() for each in all_mutants(name, text)]
    mutants = draw(population, arguments.count, arguments.seed)
    if unknown := set(arguments.only or []) - {mutant.name for mutant in mutants}:
        raise Trouble(f"this draw has no mutant {min(unknown)}; check --seed and --count")
    equivalents = tomllib.loads((HERE / "equivalents.toml").read_text("utf-8"))
    print(f"Drew {len(mutants)} of {len(population)} possible mutants.", flush=True)
    wanted = [number for number, mutant in enumerate(mutants)
              if not arguments.only or mutant.name in arguments.only]
    with tempfile.TemporaryDirectory() as scratch:
        write_mutated(sources, mutants, Path(scratch))
        caught = hunt_down(arguments, Hunt(arguments.program, Path(scratch), len(mutants)), wanted)
    fates = [judge(mutants[number], caught.get(number), equivalents) for number in wanted]
    for fate in fates:
        if fate["fate"] != "caught":
            print("{name} {fate}: {place}, {target}, {operator}\n    {before}\n    {after}"
                  .format(**fate))
    return fates


def main() -> int:
    arguments = parse_arguments()
    try:
        fates = run_mutants(arguments)
        if arguments.json:
            arguments.json.write_text(json.dumps(fates, indent=2) + "\n")
    except (OSError, Trouble) as error:
        print(f"mutation: {error}", file=sys.stderr)
        return BAD_INPUT
    counts = Counter(each["fate"] for each in fates)
    caught, equivalent = counts["caught"], counts["equivalent"]
    unexplained = len(fates) - caught - equivalent
    print(f"Caught {caught} of {len(fates)}; {equivalent} equivalent; {unexplained} unexplained.")
    return FAIL if unexplained else PASS
