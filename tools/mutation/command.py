"""The command line: draws mutants, has cmacsim verify look for each, and reports."""

import argparse
import json
import sys
import tempfile
from collections import Counter, defaultdict
from itertools import product
from pathlib import Path
from typing import Any

from mutation.hunt import BAD_INPUT, FAIL, PASS, Failures, Group, Hunt, Trouble
from mutation.mutants import Mutant, all_mutants, draw, selector_package, with_selector, write_files
from mutation.proof import prove
from mutation.sites import Site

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


def write_mutated(sources: dict[str, str], mutants: dict[int, Mutant], folder: Path) -> None:
    files = {"mutation_pkg.sv": selector_package(len(mutants))}
    for name, text in sources.items():
        files[name] = with_selector(name, text, mutants, "mutation_pkg::")
    write_files(files | {"files.f": "\n".join(files)}, folder)


def passing_builds(hunt: Hunt, names: list[str]) -> Any:
    unmutated = hunt.verify([], [word for name in names for word in ("--build", name)] + ROUNDS[0])
    if "failure" in unmutated:
        raise Trouble(f"the RTL fails on the build {unmutated['failure']['build']} with no mutant "
                      "on; see what cmacsim verify says")
    return unmutated["builds"]


def apart(mutants: dict[int, Mutant]) -> list[Group]:
    """Groups with no two mutants of one expression, where the first would hide the second."""
    groups: defaultdict[int, Group] = defaultdict(list)
    earlier: Counter[tuple[str, Site]] = Counter()
    for number, mutant in mutants.items():
        groups[earlier[mutant.file, mutant.site]].append(number)
        earlier[mutant.file, mutant.site] += 1
    return list(groups.values())


def fate_of(mutant: Mutant, failure: Any, is_equivalent: bool) -> dict[str, Any]:
    fate = {"name": mutant.name, "place": f"{mutant.file}:{mutant.line}",
            "operator": mutant.operator, "target": mutant.site.target,
            "before": mutant.before, "after": mutant.after}
    if not failure:
        return fate | {"fate": "equivalent" if is_equivalent else "survived"}
    return fate | {"fate": "caught", "build": failure["build"], "case": failure["case"],
                   "finding": failure["reason"] or failure["first_mismatch"]}


def run_mutants(arguments: argparse.Namespace) -> list[dict[str, Any]]:
    names = (arguments.rtl_dir / "files.f").read_text().split()
    if any(Path(name).is_absolute() or ".." in Path(name).parts for name in names):
        raise Trouble("files.f names a file outside its folder; move that in")
    sources = {name: (arguments.rtl_dir / name).read_text("utf-8", "replace") for name in names}
    population = [each for name, text in sources.items() for each in all_mutants(name, text)]
    mutants = dict(enumerate(draw(population, arguments.count, arguments.seed)))
    if unknown := set(arguments.only or []) - {mutant.name for mutant in mutants.values()}:
        raise Trouble(f"this draw has no mutant {min(unknown)}; check --seed and --count")
    print(f"Drew {len(mutants)} of {len(population)} possible mutants.", flush=True)
    wanted = {number: mutant for number, mutant in mutants.items()
              if not arguments.only or mutant.name in arguments.only}
    caught: Failures = {}
    with tempfile.TemporaryDirectory() as scratch:
        write_mutated(sources, mutants, Path(scratch))
        hunt = Hunt(arguments.program, Path(scratch), len(mutants))
        builds = passing_builds(hunt, arguments.build)
        for effort, build in product(ROUNDS[:1] if arguments.quick else ROUNDS, builds):
            at_large = {number: each for number, each in wanted.items() if number not in caught}
            for group in apart(at_large):
                caught |= hunt.catch(group, ["--build", build["name"], *effort])
            print(f"{len(wanted) - len(caught)} left after {build['name']}", file=sys.stderr)
    survivors = {number: mutant for number, mutant in wanted.items() if number not in caught}
    equivalent = prove(sources, survivors, builds) if survivors else set()
    return [fate_of(mutant, caught.get(number), number in equivalent)
            for number, mutant in wanted.items()]


def main() -> int:
    arguments = parse_arguments()
    try:
        fates = run_mutants(arguments)
        if arguments.json:
            arguments.json.write_text(json.dumps(fates, indent=2) + "\n")
    except (OSError, Trouble) as error:
        print(f"mutation: {error}", file=sys.stderr)
        return BAD_INPUT
    for fate in fates:
        if fate["fate"] != "caught":
            print("{name} {fate}: {place}, {target}, {operator}\n    {before}\n    {after}"
                  .format(**fate))
    counts = Counter(each["fate"] for each in fates)
    print(f"Caught {counts['caught']} of {len(fates)}; {counts['equivalent']} proved equivalent; "
          f"{counts['survived']} survived.")
    return FAIL if counts["survived"] else PASS
