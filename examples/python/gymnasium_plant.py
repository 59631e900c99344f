"""SARSA firmware on the RV32 processor learns Gymnasium's cart-pole, on the model and the RTL.

    pip install gymnasium && python3 gymnasium_plant.py
"""

import sys
from typing import Any

import gymnasium

import cmacsim
from cmacsim import Signal


class Environment(cmacsim.Plant):
    """Any environment with a few discrete actions. It takes a step at each sample."""

    sample_hz = 50

    def __init__(self, name: str, sensors: list[Signal], values: tuple[float, float]) -> None:
        self.name, self.sensors, self.values = name, sensors, values
        space: Any = gymnasium.make(name).action_space
        self.actuators = [Signal("action", 0, int(space.n) - 1)]
        self.actions = [[action] for action in range(space.n)]

    def start(self, seed: int) -> None:
        self.environment: Any = gymnasium.make(self.name, max_episode_steps=-1)
        self.environment.reset(seed=seed)
        self.steps = 0

    def restart(self) -> None:
        self.observation, _ = self.environment.reset()
        self.reward, self.has_ended = 0.0, False

    def step(self, time: float, actuators: list[float]) -> None:
        # An action that comes after the end of a step has missed it.
        while self.steps + 1 <= time * self.sample_hz + 1e-6:
            self.steps += 1
            if not self.has_ended:
                action = round(actuators[0])
                self.observation, reward, self.has_ended, _, _ = self.environment.step(action)
                self.reward += reward

    def sense(self) -> list[float]:
        return list(self.observation)

    def judge(self) -> tuple[float, bool]:
        reward, self.reward = self.reward, 0.0
        return reward, self.has_ended


cart_pole = Environment("CartPole-v1", values=(0, 50), sensors=[
    Signal("position", -2.4, 2.4), Signal("speed", -3, 3),
    Signal("lean", -0.21, 0.21), Signal("lean speed", -3, 3)])
results = cmacsim.run({
    "control": {"plant": cart_pole, "episodes": 80, "max_steps": 100, "discount": 0.95,
                "trace_decay": 0.5},
    "network": {"overlays": 16, "levels": 48, "weights": 4096, "initial_value": 20},
    "training.rate": 0.25,
    "platform.clock_mhz": 0.125,
}, report=False)
print(results)
sys.exit(not results.passed or results["learning.mean_steps"] < 80)
