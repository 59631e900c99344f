"""The command line."""

import argparse
import json
import sys
from pathlib import Path

from report.page import render

BAD_INPUT = 2


def write_whole(path: Path, text: str) -> None:
    """Leaves any earlier page as it was unless the new one is complete."""
    partial = path.with_name(path.name + ".partial")
    try:
        partial.write_text(text, encoding="utf-8", errors="replace")
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)


def main() -> int:
    parser = argparse.ArgumentParser(prog="report", description="Draw cmacsim's results.")
    parser.add_argument("input", type=Path, help="the JSON that cmacsim writes for the report")
    parser.add_argument("output", type=Path, help="the HTML page to write")
    parser.add_argument("--wait", action="store_true", help="begin when standard input ends")
    arguments = parser.parse_args()
    if arguments.wait:
        sys.stdin.read()
    try:
        write_whole(arguments.output, render(json.loads(arguments.input.read_bytes())))
    except OSError as error:
        print(f"report: {error}. Check the path and the free space.", file=sys.stderr)
        return BAD_INPUT
    except (KeyError, TypeError, ValueError) as error:
        print(
            f"{arguments.input}: not the data of a report ({type(error).__name__}: {error}). "
            "Run cmacsim to write it again.",
            file=sys.stderr,
        )
        return BAD_INPUT
    return 0
