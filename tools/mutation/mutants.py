"""Every small fault that the RTL could have, and a copy of it in which any can be turned on."""

import hashlib
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from mutation.sites import CLOSING, OPENING, Site, find_sites, partner

SWAPS = {
    "+": "-", "-": "+", "*": "+", "/": "%", "%": "/", "<<": ">>", ">>": "<<", ">>>": ">>",
    "&": "|", "|": "&", "^": "|", "&&": "||", "||": "&&",
    "==": "!=", "!=": "==", "<": "<=", "<=": "<", ">": ">=", ">=": ">",
}
NEUTRAL_TERM = {"&&": "1'b1", "||": "1'b0"}
NUMBER = re.compile(r"(\d*'s?([bdh]))?([0-9a-fA-F_]+)")
SELECTOR_VARIABLE = "CMACSIM_MUTANTS"  # A digit for each mutant, 1 if it is on.


@dataclass(frozen=True)
class Mutant:
    file: str
    line: int
    site: Site
    operator: str
    before: str
    after: str
    name: str  # Stays the same when other parts of the RTL are edited.


def fixes_shape(words: list[str]) -> set[int]:
    """Tokens that must stay constant: widths, ranges, repeat counts and generate block numbers."""
    fixed: set[int] = set()
    for at, word in enumerate(words):
        repeats = word == "{" and at > 0 and ends_operand(words[at - 1])
        if word == "'" or repeats:
            fixed.update(range(partner(words, at - 1) if words[at - 1] == ")" else at - 1, at))
        elif word == "$clog2":
            fixed.update(range(at, partner(words, at + 1)))
        elif word == "[":
            end = partner(words, at)
            inside = words[at:end]
            if words[end + 1:end + 2] == ["."] or ":" in inside:
                fixed.update(range(at, end))
            elif "+:" in inside:
                fixed.update(range(at + len(inside) - inside[::-1].index("+:"), end))
    return fixed


def ends_operand(word: str) -> bool:
    return word in CLOSING or word[-1].isalnum() or word[-1] == "_"


def other_constant(word: str) -> str | None:
    if word in ("'0", "'1"):
        return "'1" if word == "'0" else "'0"
    number = NUMBER.fullmatch(word)
    if not number or not word[0].isdigit():
        return None
    if not number[1]:
        return str(int(word) + 1)
    flipped = int(number[3], {"b": 2, "d": 10, "h": 16}[number[2]]) ^ 1
    return number[1] + format(flipped, number[2].replace("h", "X"))


def term_beside(words: list[str], operator: int, step: int) -> range:
    """The operand on one side of && or ||."""
    looser = ("?", ":", ",", "||", words[operator], *(CLOSING if step > 0 else OPENING))
    at = operator + step
    while 0 <= at < len(words) and words[at] not in looser:
        at = (partner(words, at) if words[at] in OPENING + CLOSING else at) + step
    return range(operator + 1, at) if step > 0 else range(at + 1, operator)


def token_edits(words: list[str]) -> Iterator[tuple[str, range, str]]:
    """The operator's name, the tokens that it replaces, and their replacement."""
    fixed = fixes_shape(words)
    for at, word in enumerate(words):
        here = range(at, at + 1)
        if at in fixed:
            continue
        if word in SWAPS and at > 0 and ends_operand(words[at - 1]):
            yield "other operator", here, SWAPS[word]
        elif word in ("!", "~", "-"):
            yield "negation dropped", here, ""
        elif constant := other_constant(word):
            yield "other constant", here, constant
        if word in NEUTRAL_TERM:
            yield "term dropped", term_beside(words, at, -1), NEUTRAL_TERM[word]
            yield "term dropped", term_beside(words, at, 1), NEUTRAL_TERM[word]


def faults(source: str, site: Site) -> Iterator[tuple[str, str]]:
    """Each keeps the expression's width and sign, so it can sit beside the original in a ?: ."""
    tokens = site.tokens
    words = [token.text for token in tokens]
    start, end = tokens[0].start, tokens[-1].end
    for operator, span, replacement in dict.fromkeys(token_edits(words)):
        left, right = tokens[span[0]].start, tokens[span[-1]].end
        yield operator, source[start:left] + replacement + source[right:end]
    whole = source[start:end]
    if site.target == "if":
        yield from (("condition stuck", stuck) for stuck in ("1'b0", "1'b1"))
    elif len(words) > 1 or not other_constant(whole):
        yield "value inverted", f"~({whole})"
        yield "value stuck at zero", f"({whole}) ^ ({whole})"


def all_mutants(file: str, source: str) -> Iterator[Mutant]:
    seen: Counter[str] = Counter()
    flat_name = re.sub("^(bus|datapath|primitives)/", "", file)  # a flat copy draws alike
    for site in find_sites(source):
        start = site.tokens[0].start
        before = " ".join(source[start:site.tokens[-1].end].split())
        for operator, text in faults(source, site):
            after = " ".join(text.split())
            identity = f"{flat_name} {site.target} {before} {after}"
            seen[identity] += 1
            name = hashlib.sha256(f"{identity} {seen[identity]}".encode()).hexdigest()[:8]
            line = source.count("\n", 0, start) + 1
            yield Mutant(file, line, site, operator, before, after, name)


def draw(mutants: list[Mutant], count: int, seed: int) -> list[Mutant]:
    """A uniform sample, which an edit to the RTL changes only where it touches it."""
    def lot(mutant: Mutant) -> bytes:
        return hashlib.sha256(f"{seed} {mutant.name}".encode()).digest()

    return sorted(mutants, key=lot)[:count]


def selector_package(count: int) -> str:
    digits = f'std::getenv(\\"{SELECTOR_VARIABLE}\\")'
    # Verilator 5.006 stops with an internal error if a port is driven by a package's single bit.
    switches = (f'  int on_{number} = $c32("{digits}[{number}] & 1");\n' for number in range(count))
    return f"package mutation_pkg;\n{''.join(switches)}endpackage\n"


def with_selector(file: str, source: str, mutants: dict[int, Mutant], scope: str) -> str:
    """The source with the mutants in it, each behind a switch on_NUMBER of that scope."""
    choices: dict[Site, str] = {}
    for number, mutant in mutants.items():
        if mutant.file == file:
            choice = f"{scope}on_{number} ? ({mutant.after}) : "
            choices[mutant.site] = choices.get(mutant.site, "") + choice
    for site in sorted(choices, key=lambda each: -each.tokens[0].start):
        start, end = site.tokens[0].start, site.tokens[-1].end
        source = f"{source[:start]}{choices[site]}({source[start:end]}){source[end:]}"
    return source


def write_files(files: dict[str, str], folder: Path) -> None:
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, encoding="utf-8")
