"""The program that this package came with, and how settings reach it."""

import json
import os
import subprocess
import sys
from collections.abc import Mapping
from pathlib import Path
from typing import Any, Optional, Union

from cmacsim import _core

Location = Union[str, "os.PathLike[str]"]
Settings = Optional[Mapping[str, Any]]

PACKAGE = Path(os.path.abspath(__file__)).parent
PREFIX = next(each for each in (PACKAGE, *PACKAGE.parents) if (each / "share/cmacsim").is_dir())
_core.set_prefix(str(PREFIX))


def flattened(settings: Settings, prefix: str = "") -> dict[str, Any]:
    keys: dict[str, Any] = {}
    for key, value in (settings or {}).items():
        if isinstance(value, Mapping):
            keys.update(flattened(value, f"{prefix}{key}."))
        else:
            keys[prefix + key] = value
    return keys


def assignments(settings: Settings) -> list[str]:
    """As --set takes them. The JSON of a number, a word or a list is also its TOML."""

    def plain(value: Any) -> Any:
        return value.tolist() if hasattr(value, "tolist") else os.fspath(value)

    return [
        f"{key}={json.dumps(value, default=plain, ensure_ascii=False)}"
        for key, value in flattened(settings).items()
    ]


def call(words: list[str], settings: Settings, environment: Settings = None) -> tuple[bool, str]:
    """Whether the command passed, and what it printed. Bad input raises InputError."""
    command = [str(PREFIX / "bin/cmacsim"), *words]
    for assignment in assignments(settings):
        command += ["--set", assignment]
    variables = {"CMACSIM_PYTHON": sys.executable, **os.environ, **(environment or {})}
    with subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE,
                          stderr=subprocess.PIPE, errors="replace", env=variables) as process:
        try:
            printed, complaint = process.communicate()
        except BaseException:
            process.terminate()  # It then stops its own tools, and removes its scratch files.
            process.wait()
            raise
    if process.returncode in (0, 1):
        return process.returncode == 0, printed
    if process.returncode < 0:
        raise RuntimeError(f"cmacsim was ended by signal {-process.returncode}")
    message = complaint[max(complaint.find("cmacsim: "), 0):]
    raise _core.InputError(message.removeprefix("cmacsim: ").strip())
