"""Usage: python3 tools/dask_dispatcher ADDRESS

Runs `cmacsim worker` requests on a Dask cluster, for tools/cmacsim/dispatch. Each message is a
line of JSON. In: the work's set-up, then lists of requests. Out: {} once connected, then a reply
to each request with its "index", or one message with "fatal".

This is one file because Dask sends the functions of __main__ by value: workers need no copy.
"""

# Dask's client has no type annotations.
# mypy: allow-untyped-calls

import asyncio
import json
import logging
import signal
import subprocess
import sys
import tempfile
import warnings
from concurrent.futures import CancelledError
from pathlib import Path
from typing import Any

from distributed import Client, KilledWorker, as_completed, rpc
from distributed.versions import get_versions

Message = dict[str, Any]
Bundle = tuple[Message, dict[str, bytes]]

CONNECT_SECONDS = 10
RETRIES = 2


def bundle(setup: Message, files: dict[str, bytes]) -> Bundle:
    """As a task, and unlike scattered data, this outlives the worker that held it."""
    return setup, files


def run_request(work: Bundle, request_text: str) -> Message:
    """Runs on a worker."""
    setup, files = work
    with tempfile.TemporaryDirectory(prefix="cmacsim-") as folder:
        copies = {}
        for name, content in files.items():
            copy = Path(folder, *Path(name).parts[1:])
            copy.parent.mkdir(parents=True, exist_ok=True)
            copy.write_bytes(content)
            copies[name] = str(copy)
        order = {
            **setup,
            "copies": {given: copies[name] for given, name in setup["files"].items()},
            "request": json.loads(request_text),
        }
        try:
            done = subprocess.run(
                ["cmacsim", "worker"], input=json.dumps(order).encode(), capture_output=True
            )
        except OSError as error:
            return {"fatal": f"a worker cannot run cmacsim ({error}). Put it on every PATH."}
    if done.returncode < 0:
        raise ChildProcessError(f"cmacsim was killed by signal {-done.returncode}")
    if done.returncode != 0:
        return {"fatal": done.stderr.decode(errors="replace").strip()}
    reply: Message = json.loads(done.stdout.splitlines()[-1])
    return reply


def send(message: Message) -> None:
    print(json.dumps(message), flush=True)


def software(versions: Message) -> tuple[str, str]:
    """The versions of Dask and of Python, without what does not affect their messages."""
    packages = versions["packages"]
    return packages["distributed"].split("+")[0], ".".join(packages["python"].split(".")[:2])


async def cluster_software(address: str) -> set[tuple[str, str, str]]:
    """Plain requests, which a cluster answers even if a client cannot work with it."""
    async with rpc(address, timeout=CONNECT_SECONDS) as scheduler:
        found = {("the scheduler", *software(await scheduler.versions()))}
        workers = await scheduler.broadcast(msg={"op": "versions"}, on_error="ignore")
    return found | {("a worker", *software(versions)) for versions in workers.values()}


def survey(address: str) -> set[tuple[str, str, str]]:
    return asyncio.run(asyncio.wait_for(cluster_software(address), CONNECT_SECONDS))


def version_advice(cluster: set[tuple[str, str, str]]) -> str:
    """Empty if every version is the same as here."""
    here = software(get_versions())
    others = [
        f"{role} has Dask {dask} on Python {python}"
        for role, dask, python in sorted(cluster)
        if (dask, python) != here
    ]
    if not others:
        return ""
    return (
        f"{sys.executable} has Dask {here[0]} on Python {here[1]}, but {' and '.join(others)}. "
        "Use --python to choose an interpreter with the cluster's versions."
    )


def dispatch(client: Client) -> None:
    if not client.scheduler_info()["workers"]:
        print("cmacsim: the scheduler has no workers yet; waiting for one.", file=sys.stderr)
    send({})
    setup = json.loads(sys.stdin.buffer.readline())
    setup["files"] = {given: str(Path(given).resolve()) for given in setup["files"]}
    files = {name: Path(name).read_bytes() for name in setup["files"].values()}
    work = client.submit(bundle, setup, files, pure=False)
    for line in sys.stdin.buffer:
        futures = {
            client.submit(run_request, work, json.dumps(request), pure=False, retries=RETRIES): i
            for i, request in enumerate(json.loads(line))
        }
        for future in as_completed(futures):
            try:
                reply = future.result()
            except (KilledWorker, ChildProcessError):
                reply = {"failure": "every worker that tried it died"}
            send({**reply, "index": futures.pop(future)})


def serve(address: str) -> str:
    """Returns what went wrong, if anything did."""
    advice = ""
    try:
        cluster = survey(address)
        advice = version_advice(cluster)
        # Near versions of Dask may work together, but byte code can crash another Python.
        here = software(get_versions())[1]
        if any(role == "a worker" and python != here for role, _, python in cluster):
            return advice
        with Client(address, timeout=CONNECT_SECONDS) as client:
            dispatch(client)
    except Exception as error:  # Dask passes on whatever its transports and workers raise.
        dropped = isinstance(error, CancelledError)
        cause = "the scheduler dropped the work" if dropped else str(error) or "there is no answer"
        return f"{cause}. {advice or 'Check the address, and that `dask scheduler` runs there.'}"
    return ""


def main(address: str) -> int:
    # Dask logs pages of tracebacks and tables for what the one message below says.
    logging.disable()
    warnings.simplefilter("ignore")
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)  # Ctrl-C needs no traceback.
    trouble = serve(address)
    if not trouble:
        return 0
    send({"fatal": trouble})
    sys.stdin.buffer.read()  # The caller may still be writing, and must not meet a closed pipe.
    return 2


if __name__ == "__main__":
    sys.exit(main(sys.argv[1]))
