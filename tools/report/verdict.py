"""Says what the verdict rests on."""

from dataclasses import dataclass

from report.values import Data, counted, result

BACK_ENDS = {
    "tlm": "the transaction-level model",
    "rtl": "the RTL",
    "core": "the untimed fixed-point core",
    "reference": "the double-precision reference",
}


@dataclass
class Verdict:
    passed: bool
    findings: list[str]
    first_mismatch: str | None


def mismatches(count: int, kind: str) -> str:
    return counted(count, f"{kind} mismatch", f"{kind} mismatches")


def comparison(data: Data) -> list[str]:
    cosim = result(data, "cosim")
    if not cosim:
        alone = BACK_ENDS.get(result(data, "backend"))
        return [f"Ran on {alone} alone, so model and RTL were not compared."] if alone else []
    operations = counted(cosim["operations"], "operation")
    values, cycles = cosim["value_mismatches"], cosim.get("cycle_mismatches")
    found = mismatches(values, "value")
    if cosim.get("values_only") or cycles is None:
        return [f"Model against RTL: {found} in {operations}. Cycles were not checked."]
    if values == 0 and cycles == 0 and not cosim.get("first_mismatch"):
        return [f"The model and the RTL agree on every bit and every cycle of {operations}."]
    return [f"Model against RTL: {found} and {mismatches(cycles, 'cycle')} in {operations}."]


def expectations(data: Data) -> list[str]:
    checks = result(data, "expectations") or []
    failed = [check["key"] for check in checks if not check["pass"]]
    if failed:
        return [f"Expectations not met: {', '.join(failed)}."]
    return [f"{counted(len(checks), 'expectation')} checked and met."] if checks else []


def deadlines(data: Data) -> list[str]:
    kinds = {"latency.deadline_misses": "deadline", "control.missed_samples": "sample"}
    return [
        f"{counted(misses, kind)} missed."
        for figure, kind in kinds.items()
        if (misses := result(data, figure))
    ]


def unchecked(data: Data) -> list[str]:
    names = result(data, "unchecked")
    return [f"{counted(len(names), 'bound')} not checked: {', '.join(names)}."] if names else []


def sweep(data: Data) -> list[str]:
    if not (explore := result(data, "explore")):
        return []
    findings: list[str] = result(data, "failures")
    if best := explore.get("recommended"):
        return [f"Point {best['point']} is recommended. {best['reason']}", *findings]
    return findings


def judge(data: Data) -> Verdict:
    return Verdict(
        passed=data["results"]["verdict"] == "pass",
        findings=(
            sweep(data) + comparison(data) + expectations(data) + deadlines(data) + unchecked(data)
        ),
        first_mismatch=result(data, "cosim.first_mismatch"),
    )
