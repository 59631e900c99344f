"""Plants written in Python. native/remote_plant.cpp passes the simulation's calls to them."""

import contextlib
import copy
import json
import math
import os
import socketserver
import tempfile
import threading
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple, Optional


class Signal(NamedTuple):
    """A sensor's usual range, or the limits of an actuator."""

    name: str
    low: float
    high: float
    unit: str = ""


class Plant:
    """Derive from this, and give an object as control.plant.

    Each back end gets a deep copy, and start() is called on that. The same seed and the same calls
    must give the same values.
    """

    sample_hz: float = 100
    sensors: Sequence[Signal] = ()
    actuators: Sequence[Signal] = ()
    # For the built-in agent: each action's values of the actuators, and the range of its worth.
    actions: Sequence[Sequence[float]] = ()
    values: tuple[float, float] = (-1, 1)

    def start(self, seed: int) -> None:
        """Sets up the state, and anything that cannot be copied."""

    def step(self, time: float, actuators: list[float]) -> None:
        """Moves on to `time`, in seconds from the start, with the actuators held."""
        raise NotImplementedError

    def sense(self) -> Sequence[float]:
        raise NotImplementedError

    def restart(self) -> None:
        """Begins each episode, the first too."""
        raise NotImplementedError

    def judge(self) -> tuple[float, bool]:
        """The reward since the last sample, and whether the episode has ended."""
        raise NotImplementedError


def finite(value: float) -> Optional[float]:
    """JSON has no NaN."""
    return float(value) if math.isfinite(value) else None


def one_for_each(values: Sequence[float], signals: Sequence[Signal]) -> Sequence[float]:
    if not hasattr(values, "__len__") or len(values) != len(signals):
        names = ", ".join(signal[0] for signal in signals)
        raise ValueError(
            f"the plant gave {values!r}. Give a list with a value for each of: {names}")
    return values


def described(plant: Plant) -> dict[str, Any]:
    def signals(given: Sequence[Signal]) -> list[Any]:
        whole = [Signal(*each) for each in given]
        return [[each.name, finite(each.low), finite(each.high), each.unit] for each in whole]

    return {
        "sample_hz": finite(plant.sample_hz),
        "sensors": signals(plant.sensors),
        "actuators": signals(plant.actuators),
        "actions": [float(value) for action in plant.actions
                    for value in one_for_each(action, plant.actuators)],
        "values": [finite(value) for value in plant.values],
    }


def answer(original: Plant, copies: list[Plant], name: str, *arguments: Any) -> Any:
    if name == "describe":
        return described(original)
    if name == "start":
        copies.append(copy.deepcopy(original))
        copies[-1].start(*arguments)
        return len(copies) - 1
    plant = copies[arguments[0]]
    if name == "sense":
        return [finite(value) for value in one_for_each(plant.sense(), plant.sensors)]
    if name == "judge":
        reward, has_ended = plant.judge()
        return [finite(reward), bool(has_ended)]
    getattr(plant, name)(*arguments[1:])
    return None


@contextlib.contextmanager
def serving(plant: Plant) -> Iterator[str]:
    """Gives the path of a socket. An exception in the plant is raised again at the end."""
    faults: list[Exception] = []
    one_call = threading.Lock()

    class Connection(socketserver.StreamRequestHandler):
        def handle(self) -> None:
            copies: list[Plant] = []
            with contextlib.suppress(ConnectionError):
                for line in self.rfile:
                    try:
                        with one_call:
                            reply = json.dumps(answer(plant, copies, *json.loads(line)))
                    except Exception as fault:
                        return faults.append(fault)
                    self.wfile.write(reply.encode() + b"\n")

    with tempfile.TemporaryDirectory(prefix="cmacsim-") as folder:
        path = os.path.join(folder, "plant")
        with socketserver.ThreadingUnixStreamServer(path, Connection) as server:
            server.daemon_threads = True
            threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
            try:
                yield path
            finally:
                server.shutdown()
                if faults:
                    raise faults[0]
