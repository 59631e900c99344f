"""Usage: on_cluster.py PROGRAM ARGUMENT...   Runs it with --scheduler, on a cluster of its own."""

import os
import subprocess
import sys

from distributed import LocalCluster

if __name__ == "__main__":
    os.environ["PATH"] = os.path.dirname(sys.argv[1]) + os.pathsep + os.environ["PATH"]
    with LocalCluster(
        n_workers=1, threads_per_worker=1, processes=False, protocol="tcp", host="127.0.0.1",
        dashboard_address=None,
    ) as cluster:
        run = subprocess.run([*sys.argv[1:], "--scheduler", cluster.scheduler_address])
    sys.exit(run.returncode)
