"""Generates the RTL's top and decode, the headers and the docs from rtl/registers.toml."""

import argparse
import sys
from pathlib import Path

import jinja2
from description import Description

OUTPUTS = (
    "rtl/generated/cmac_pkg.sv",
    "rtl/generated/cmac_register_decode.sv",
    "rtl/generated/cmac_descriptor_registers.sv",
    "rtl/cmac_accelerator.sv",
    "rtl/generated/cmac_registers.hpp",
    "rtl/generated/cmac_registers.h",
    "docs/registers.md",
)


def camel_case(name: str) -> str:
    return name.title().replace("_", "")


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("root", type=Path, help="the project's top folder")
    parser.add_argument("--check", action="store_true", help="fail if an output is out of date")
    arguments = parser.parse_args()

    description = Description(arguments.root / "rtl/registers.toml")
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(Path(__file__).parent / "templates"),
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    environment.filters.update(camel=camel_case, cpp=description.to_cpp, sv=description.to_verilog)
    core = (arguments.root / "rtl/cmac_core.sv").read_text(encoding="utf-8")
    environment.globals.update(map=description, core_header=core.split(") (")[0])
    stale = False
    for name in OUTPUTS:
        path = arguments.root / name
        text = environment.get_template(path.name + ".j2").render()
        if path.exists() and path.read_text(encoding="utf-8") == text:
            continue
        if arguments.check:
            print(f"{name} is out of date: run ./run registers", file=sys.stderr)
            stale = True
        else:
            path.write_text(text, encoding="utf-8")
    return int(stale)


if __name__ == "__main__":
    sys.exit(main())
