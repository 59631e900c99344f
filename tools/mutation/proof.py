"""Proves with Yosys and ABC that a mutant changes no output and no access to a RAM, ever."""

import os
import subprocess
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

from mutation.hunt import Group, Trouble
from mutation.mutants import Mutant, with_selector, write_files

TOP = "cmac_accelerator"
END_OF_PORTS = "\n);\n"
SECONDS_FOR_A_PROOF = 60
# Every register starts with any value, the same on both sides, and the first cycle is a reset.
FIRST_RESET = """logic started_q = 1'b0;
always_ff @(posedge clk_i) started_q <= 1'b1;
logic rst_ni;
assign rst_ni = started_q && any_rst_ni;
"""
SWITCH = "module mutation_switch (output on_o); assign on_o = {}; endmodule\n"


def run_tool(command: list[str], folder: Path) -> str:
    run = subprocess.run(command, cwd=folder, capture_output=True, text=True, errors="replace")
    if run.returncode != 0:
        raise Trouble(f"{command[0]} failed: {run.stderr}")
    return run.stdout


def with_switches(sources: dict[str, str], mutants: dict[int, Mutant]) -> dict[str, str]:
    """A package or an initial value can hold no switch. Their mutants, and the RAMs', get none."""
    mutants = {number: mutant for number, mutant in mutants.items()
               if "initial " not in sources[mutant.file].splitlines()[mutant.line - 1]}
    files = {}
    for name, text in sources.items():
        if END_OF_PORTS in text:
            added = "".join(f"logic on_{number}; mutation_switch mutant_{number} (on_{number});\n"
                            for number, mutant in mutants.items() if mutant.file == name)
            text = with_selector(name, text, mutants, "")
            if Path(name).stem == TOP:
                text, added = text.replace("rst_ni", "any_rst_ni", 1), added + FIRST_RESET
            text = text.replace(END_OF_PORTS, END_OF_PORTS + added, 1)
        if not name.endswith("_port_ram.sv"):
            files[name] = text
    return files | {"proof_cells.sv": Path(__file__).with_name("proof_cells.sv").read_text()}


def write_circuits(files: dict[str, str], group: Group, build: Any, folder: Path) -> Group:
    """Writes original.aig, and NUMBER.aig for each mutant that the build has. Returns those."""
    write_files(files | {"on.v": SWITCH.format(1), "off.v": SWITCH.format(0)}, folder)
    settings = " ".join(f"-set {name} {value}" for name, value in build["rtl_parameters"].items())
    cells = run_tool(["yosys", "-p", f"""
        read_verilog -defer -sv -formal {" ".join(files)}; chparam {settings} {TOP}
        hierarchy -top {TOP}; proc; flatten; expose a:compared; memory; opt_expr -keepdc
        opt_clean; wreduce -keepdc; techmap; opt -keepdc -fast; dffunmap
        setundef -undriven -anyseq; aigmap; opt_clean -purge; write_rtlil switched.il
        select -list t:mutation_switch"""], folder)
    present = [number for number in group if f"mutant_{number}\n" in cells]
    # No cell is added or removed from here on, so all have their flip-flops in one order.
    write = "techmap -map off.v t:mutation_switch; write_aiger -zinit"
    script = f"read_rtlil switched.il; design -save switched; {write} original.aig"
    for number in present:
        script += (f"; design -load switched; techmap -map on.v c:*mutant_{number}"
                   f"; {write} {number}.aig")
    if present:
        run_tool(["yosys", "-q", "-p", script], folder)
    return present


def is_equivalent(number: int, folder: Path) -> bool:
    check = f"miter -n original.aig {number}.aig; scorr; pdr -T {SECONDS_FOR_A_PROOF}"
    return "Property proved" in run_tool(["yosys-abc", "-c", check], folder)


def prove(sources: dict[str, str], mutants: dict[int, Mutant], builds: list[Any]) -> Group:
    """Those that some build has, and that are equivalent on every build that has them."""
    left, proved = dict(mutants), set()
    for build in builds:
        if not left:
            break
        with (tempfile.TemporaryDirectory() as scratch,
              ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool):
            folder = Path(scratch)
            present = write_circuits(with_switches(sources, left), list(left), build, folder)
            verdicts = pool.map(is_equivalent, present, [folder] * len(present))
            for number, holds in zip(present, verdicts):
                if holds:
                    proved.add(number)
                else:
                    del left[number]
    return [number for number in left if number in proved]
