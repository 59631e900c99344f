"""The register description, read from TOML into the shape that the templates use."""

import re
import tomllib
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

WORD_BYTES = 4


@dataclass
class Field:
    name: str
    doc: str
    bits: int = 1
    lsb: int = 0


@dataclass
class Register:
    name: str
    offset: int
    access: str
    doc: str
    scope: str = "global"  # or "identification", "enable", "network", "input"
    count: str = ""
    slots: int = 1
    when: str = ""
    bits: str = "32"
    max: str = ""
    idle: bool = False
    idle_read: bool = False
    inverted: bool = False
    tunable: bool = False
    fields: list[Field] = field(default_factory=list)

    @property
    def is_stored(self) -> bool:
        return self.scope in ("network", "input")

    @property
    def writable(self) -> str:
        """The condition under which the register takes writes."""
        if self.access == "ro":
            return "0"
        return "FROZEN == 0" if self.is_stored and not self.tunable else "1"

    @property
    def read_needs_idle(self) -> bool:
        return self.idle_read or (self.idle and self.access == "ro")


def packed(fields: list[Field]) -> list[Field]:
    lsb = 0
    for each in fields:
        each.lsb = lsb
        lsb += each.bits
    if lsb > 32:
        raise ValueError(f"the fields that end with {fields[-1].name} need {lsb} bits")
    return fields


class Description:
    def __init__(self, path: Path) -> None:
        source = tomllib.loads(path.read_text(encoding="utf-8"))
        self.stages: list[dict[str, Any]] = source["stages"]
        self.parameters: list[dict[str, Any]] = source["parameter"] + self.stages
        self.rules: dict[str, str] = source["rules"]
        self.derived: list[dict[str, str]] = source["derived"]
        self.constants: dict[str, int] = source["constants"]
        self.enums: dict[str, list[str]] = source["enums"]
        self.descriptor: dict[str, Any] = source["descriptor"]
        self.registers = self._identification(source["identification"])
        for entry in source["register"]:
            fields = packed([Field(**each) for each in entry.pop("fields", [])])
            self.registers.append(Register(**entry, fields=fields))
        self.registers.append(
            Register(**self.descriptor["enable"], access="rw", idle=True, scope="enable")
        )
        for scope in ("network", "input"):
            self.registers += [
                Register(**entry, offset=WORD_BYTES * at, access="rw", idle=True, scope=scope)
                for at, entry in enumerate(self.descriptor[scope])
            ]

    def _identification(self, offsets: dict[str, int]) -> list[Register]:
        groups: dict[str, list[Field]] = {name: [] for name in offsets}
        for parameter in self.parameters:
            groups[parameter["register"]].append(
                Field(parameter["name"], parameter["doc"], parameter["max"].bit_length())
            )
        return [
            Register(
                name,
                offsets[name],
                "ro",
                "Build parameters" if fields else f"Always 0x{self.constants['IDENTITY']:08X}",
                scope="identification",
                fields=packed(fields),
            )
            for name, fields in groups.items()
        ]

    def in_scope(self, *scopes: str) -> list[Register]:
        return [register for register in self.registers if register.scope in scopes]

    def to_cpp(self, expression: str, owner: str = "build.") -> str:
        derived = {entry["name"] for entry in self.derived}

        def member(match: re.Match[str]) -> str:
            return owner + match[0].lower() + ("()" if match[0] in derived else "")

        return re.sub(r"\b[A-Z][A-Z_]+\b", member, expression).replace("$clog2", "clog2")

    def to_verilog(self, expression: str) -> str:
        return re.sub(r"\b(larger|smaller)\(", r"cmac_pkg::\1(", expression)

    def default_of(self, parameter: dict[str, Any]) -> str:
        """In terms of other parameters alone, as derived ones are declared after it."""
        text = str(parameter.get("balanced", parameter.get("default", parameter["min"])))
        for entry in reversed(self.derived):
            text = re.sub(rf"\b{entry['name']}\b", f"({entry['value']})", text)
        return self.to_verilog(text)

    def names_in(self, text: str) -> list[str]:
        """The parameters, derived ones too, that a module's text uses."""
        used = set(re.findall(r"(?<![:\w])[A-Z][A-Z_]+\b", text))
        names = [entry["name"] for entry in self.parameters + self.derived]
        return [name for name in names if name in used]
