"""Your firmware against an FMI 2 co-simulation FMU, whose outputs are the sensors and whose inputs
are the actuators. Each needs a min and a max in the FMU.

    pip install fmpy && python3 fmu_plant.py plant.fmu firmware.elf scenario.toml
"""

import sys
import tempfile
from typing import Any

import fmpy

import cmacsim


class Fmu(cmacsim.Plant):
    def __init__(self, file: str, folder: str, sample_hz: float) -> None:
        self.folder, self.sample_hz = fmpy.extract(file, folder), sample_hz
        self.model = fmpy.read_model_description(file)
        self.sensors = [self.signal(each) for each in self.variables("output")]
        self.actuators = [self.signal(each) for each in self.variables("input")]

    def variables(self, causality: str) -> list[Any]:
        return [each for each in self.model.modelVariables if each.causality == causality]

    @staticmethod
    def signal(variable: Any) -> cmacsim.Signal:
        low, high = float(variable.min), float(variable.max)
        return cmacsim.Signal(variable.name, low, high, variable.unit or "")

    def start(self, seed: int) -> None:
        self.fmu = fmpy.instantiate_fmu(self.folder, self.model, "CoSimulation")
        self.fmu.setupExperiment(startTime=0)
        self.fmu.enterInitializationMode()
        self.fmu.exitInitializationMode()
        self.time = 0.0

    def step(self, time: float, actuators: list[float]) -> None:
        self.fmu.setReal([each.valueReference for each in self.variables("input")], actuators)
        self.fmu.doStep(self.time, time - self.time)
        self.time = time

    def sense(self) -> list[float]:
        return list(self.fmu.getReal([each.valueReference for each in self.variables("output")]))


fmu, firmware, scenario = sys.argv[1:]
with tempfile.TemporaryDirectory() as unpacked:
    plant = Fmu(fmu, unpacked, sample_hz=50)
    results = cmacsim.cosim(firmware, scenario, {"control.plant": plant}, report=False)
print(results)
sys.exit(not results.passed)
