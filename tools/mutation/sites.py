"""Finds the expressions of a SystemVerilog file that are evaluated at run time."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

TOKEN = re.compile(
    r"""(?P<skipped>\s+ | //[^\n]* | /\*.*?\*/ | \(\*.*?\*\) | `ifdef\ CMAC_.*?`endif)
      | \d*'s?[bdh][0-9a-fA-F_]+ | '[01] | [\w$]+(?:::\w+)?
      | <<< | >>> | << | >> | <= | >= | == | != | && | \|\| | \*\* | \+: | \+\+ | \S""",
    re.VERBOSE | re.DOTALL,
)
OPENING = ("(", "[", "{")
CLOSING = (")", "]", "}")


@dataclass(frozen=True)
class Token:
    text: str
    start: int
    end: int


@dataclass(frozen=True)
class Site:
    """The right side of an assignment, the condition of an if, or what drives an input port."""

    tokens: tuple[Token, ...]
    target: str  # What it is assigned or connected to, or "if".


def tokenise(source: str) -> list[Token]:
    found = TOKEN.finditer(source)
    return [Token(each[0], each.start(), each.end()) for each in found if not each["skipped"]]


def partner(words: list[str], bracket: int) -> int:
    """The index of the bracket that pairs with this one."""
    step = 1 if words[bracket] in OPENING else -1
    depth = 0
    while True:
        depth += (words[bracket] in OPENING) - (words[bracket] in CLOSING)
        if depth == 0:
            return bracket
        bracket += step


def assigned(words: list[str], operator: int) -> str:
    """The left side of an assignment, without its indices."""
    at = operator - 1
    while words[at] == "]":
        at = partner(words, at) - 1
    return "".join(words[partner(words, at) if words[at] == "}" else at:at + 1])


def port_sites(tokens: list[Token], words: list[str], first: int, last: int) -> Iterator[Site]:
    for at in range(first, last):
        if words[at] == "." and words[at + 1].endswith(("_i", "_ni")) and words[at + 2] == "(":
            yield Site(tuple(tokens[at + 3:partner(words, at + 2)]), "." + words[at + 1])


def find_sites(source: str) -> Iterator[Site]:
    tokens = tokenise(source)
    words = [token.text for token in tokens]
    at = 0
    while at < len(words):
        word = words[at]
        if word == "localparam":
            at = words.index(";", at)
        elif words[at:at + 3] == ["function", "automatic", "int"]:  # These work out parameters.
            at = words.index("endfunction", at)
        elif word in ("=", "<="):
            end = words.index(";", at)
            target = assigned(words, at)
            # Signals named unused only keep the linter quiet.
            if not target.startswith("unused"):
                yield Site(tuple(tokens[at + 1:end]), target)
            at = end
        elif word in OPENING:
            end = partner(words, at)
            generates = words[end + 1:end + 3] == ["begin", ":"]
            if words[at - 1] == "if" and not generates:
                yield Site(tuple(tokens[at + 1:end]), "if")
            yield from port_sites(tokens, words, at, end)
            at = end
        at += 1
