import os
import signal
import subprocess
import threading
from pathlib import Path

import pytest

import cmacsim

ROOT = Path(__file__).parents[3]
SINE = {"data": {"generator": "sine", "rows": 200}, "network": {"overlays": 4, "levels": 32}}


class Corridor(cmacsim.Plant):
    sample_hz = 10
    sensors = [cmacsim.Signal("place", -1, 1, "m")]
    actuators = [cmacsim.Signal("speed", -1, 1)]
    actions = [[-1], [1]]
    values = (-50, 0)

    def start(self, seed):
        self.time = 0

    def restart(self):
        self.place = 0

    def step(self, time, actuators):
        self.place = max(-1, self.place + actuators[0] * (time - self.time))
        self.time = time

    def sense(self):
        return [self.place]

    def judge(self):
        return -1, self.place > 0.9


def walk(plant, backend="tlm"):
    return cmacsim.run({"control": {"plant": plant, "episodes": 30, "trace_decay": 0.5},
                        "platform.clock_mhz": 0.02}, backend=backend, report=False)


def test_the_readmes_example_works():
    text = (ROOT / "README.md").read_text()
    exec(text.split("```python\n")[1].split("```")[0].replace('"my-cmac"', '"x", backend="core"'))
    assert Path("x/datasheet.md").exists()


def test_results_are_a_mapping_and_a_notebook_shows_the_report():
    results = cmacsim.run(SINE, {"expect": {"accuracy.test_rmse": {"max": 0}}}, backend="tlm")
    assert not results.passed and results["verdict"] == "fail" and "FAIL" in repr(results)
    assert "Learning curve" in results._repr_html_()
    folder = results.folder
    del results
    assert not folder.exists()
    swept = cmacsim.explore(SINE, {"explore.accelerator.lanes": [1, 2]}, backend="tlm",
                            report=False, out="sweep")
    assert swept["explore.points"] == 2 and Path("sweep/points.csv").exists()
    firmware = cmacsim.installation.PREFIX / "lib/cmacsim/train_and_test.elf"
    assert cmacsim.cosim(firmware, backend="tlm", report=False)["profile.recalls"] > 0


def test_an_error_has_the_command_lines_message():
    with pytest.raises(cmacsim.InputError) as caught:
        cmacsim.run("gone.csv")
    program = cmacsim.installation.PREFIX / "bin/cmacsim"
    printed = subprocess.run([program, "run", os.path.abspath("gone.csv")], capture_output=True)
    assert printed.stderr.decode() == f"cmacsim: {caught.value}\n"


@pytest.mark.parametrize("endless", [
    lambda rows: cmacsim.run(SINE, {"training.epochs": 10**6}, backend="tlm"),
    lambda rows: cmacsim.CMACRegressor(overlays=256, levels=8, epochs=10**6).fit(rows, rows.a),
])
def test_ctrl_c_stops_the_work(frame, endless):
    threading.Timer(0.5, os.kill, (os.getpid(), signal.SIGINT)).start()
    with pytest.raises(KeyboardInterrupt):
        endless(frame[["a", "b"]])
    with pytest.raises(ChildProcessError):
        os.waitpid(-1, os.WNOHANG)


def test_a_python_plant_is_learned_and_its_faults_are_its_own():
    results = walk(Corridor(), "both")
    assert results.passed and results["learning.mean_steps"] < 14

    class Broken(Corridor):
        def judge(self):
            return 1 / 0

    class Blind(Corridor):
        def sense(self):
            return [float("nan")]

    with pytest.raises(ZeroDivisionError):
        walk(Broken())
    assert "the plant is at fault" in walk(Blind())["failures"][0]
