"""Proves with Yosys and ABC that a mutant never changes its module's outputs or RAM accesses."""

import os
import re
import subprocess
import tempfile
from concurrent.futures import ThreadPoolExecutor
from itertools import compress
from pathlib import Path
from typing import Any

from mutation.hunt import Trouble
from mutation.mutants import Mutant, with_selector, write_files

TOP = "cmac_accelerator"
END_OF_PORTS = "\n);\n"
RESET_PORT = re.compile(r"(input +logic +)rst_ni")
SWITCH_NAME = re.compile(r"^([^/\s]+)/\S*mutant_(\d+)$", re.MULTILINE)
SECONDS_FOR_A_PROOF = 20
# Every register starts with any value, the same on both sides, and the first cycle is a reset.
FIRST_RESET = """logic started_q = 1'b0;
always_ff @(posedge clk_i) started_q <= 1'b1;
logic rst_ni;
assign rst_ni = started_q && any_rst_ni;
"""
SWITCH = "module mutation_switch (output on_o); assign on_o = {}; endmodule\n"


def run_tool(command: list[str], folder: Path, seconds: float | None = None) -> str:
    run = subprocess.run(command, cwd=folder, capture_output=True, text=True, errors="replace",
                         timeout=seconds)
    if run.returncode != 0:
        raise Trouble(f"{command[0]} failed: {run.stderr}")
    return run.stdout


def with_switches(sources: dict[str, str], mutants: dict[int, Mutant]) -> dict[str, str]:
    """A package or an initial value can hold no switch. Their mutants, and the RAMs', get none."""
    mutants = {number: mutant for number, mutant in mutants.items()
               if "initial " not in sources[mutant.file].splitlines()[mutant.line - 1]}
    files = {}
    for name, text in sources.items():
        added = "".join(f"logic on_{number}; mutation_switch mutant_{number} (on_{number});\n"
                        for number, mutant in mutants.items() if mutant.file == name)
        if added and END_OF_PORTS in text:
            text, resets = RESET_PORT.subn(r"\1any_rst_ni", with_selector(name, text, mutants, ""))
            text = text.replace(END_OF_PORTS, END_OF_PORTS + added + FIRST_RESET * resets, 1)
        if not name.endswith("_port_ram.sv"):
            files[name] = text
    return files | {"proof_cells.sv": Path(__file__).with_name("proof_cells.sv").read_text()}


def elaborate(names: list[str], build: Any, folder: Path) -> tuple[list[tuple[str, int]], set[int]]:
    """Writes NAME.il. Gives its modules, named for their parameters, with each one's mutants, and
    the mutants from which a wire leads to an output or a RAM."""
    name = build["name"]
    settings = " ".join(f"-set {key} {value}" for key, value in build["rtl_parameters"].items())
    run_tool(["yosys", "-q", "-p", f"""
        read_verilog -defer -sv -formal {" ".join(names)}; chparam {settings} {TOP}
        hierarchy -top {TOP}; rename -top top_{name}; proc -noopt; opt_clean
        select -write {name}.present t:mutation_switch; opt_expr -keepdc; write_rtlil {name}.il
        flatten; opt_expr -keepdc; opt_clean; select -write {name}.wired t:mutation_switch"""],
             folder)
    present, wired = (SWITCH_NAME.findall((folder / f"{name}.{kind}").read_text())
                      for kind in ("present", "wired"))
    return ([(module, int(number)) for module, number in present],
            {int(number) for _, number in wired})


def is_equivalent(design: Path, module: str, number: int) -> bool:
    # No flip-flop is added or removed after `save`, so both circuits have theirs in one order.
    write = "techmap -map off.v t:mutation_switch; write_aiger -zinit"
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        write_files({"on.v": SWITCH.format(1), "off.v": SWITCH.format(0)}, folder)
        script = f"""
            read_rtlil "{design}"; hierarchy -top {module}; flatten; expose a:compared; opt_expr
            wreduce; techmap; opt_clean; dffunmap; setundef -undriven -anyseq; aigmap
            design -save switched; {write} original.aig; design -load switched
            techmap -map on.v c:mutant_{number}; {write} mutant.aig"""
        check = "miter -n original.aig mutant.aig; scorr; pdr"
        try:
            run_tool(["yosys", "-q", "-p", script], folder, SECONDS_FOR_A_PROOF)
            log = run_tool(["yosys-abc", "-c", check], folder, SECONDS_FOR_A_PROOF)
        except subprocess.TimeoutExpired:
            return False
        return "Property proved" in log


def prove(sources: dict[str, str], mutants: dict[int, Mutant], builds: list[Any]) -> set[int]:
    """Those that some build has, and that change nothing in any build."""
    files = with_switches(sources, mutants)
    forms: dict[int, dict[str, Path]] = {}
    with (tempfile.TemporaryDirectory() as scratch,
          ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool):
        folder = Path(scratch)
        write_files(files, folder)
        found = pool.map(lambda build: elaborate(list(files), build, folder), builds)
        for build, (present, wired) in zip(builds, found):
            for module, number in present:
                to_prove = forms.setdefault(number, {})
                if number in wired:
                    to_prove[module] = folder / f"{build['name']}.il"

        def holds(number: int) -> bool:
            return all(is_equivalent(design, module, number)
                       for module, design in forms[number].items())

        return set(compress(forms, pool.map(holds, forms)))
