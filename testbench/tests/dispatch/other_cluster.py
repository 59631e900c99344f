"""Usage: other_cluster.py python|dask COMMAND...

Runs the command with --scheduler, on a cluster that poses as one with another Python or Dask.
"""

import subprocess
import sys

from distributed import LocalCluster
from distributed.versions import get_versions

if __name__ == "__main__":
    with LocalCluster(
        n_workers=1, threads_per_worker=1, processes=False, protocol="tcp", host="127.0.0.1",
        dashboard_address=None,
    ) as cluster:
        versions = get_versions()
        if sys.argv[1] == "python":
            versions["packages"]["python"] = "3.99.1.final.0"
            cluster.workers[0].handlers["versions"] = lambda: versions
        else:
            versions["packages"]["distributed"] = "2099.1.0"
            cluster.scheduler.handlers["versions"] = lambda: versions
            for message in list(cluster.scheduler.stream_handlers):
                if message.startswith("update-graph"):
                    del cluster.scheduler.stream_handlers[message]
        run = subprocess.run([*sys.argv[2:], "--scheduler", cluster.scheduler_address])
    sys.exit(run.returncode)
