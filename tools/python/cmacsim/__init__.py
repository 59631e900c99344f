"""A CMAC accelerator from Python: estimators, its model and RTL, and the commands of cmacsim."""

from cmacsim._core import InputError, version as __version__
from cmacsim.accelerator import Accelerator, Answer
from cmacsim.commands import Results, cosim, explore, run
from cmacsim.estimators import CMACClassifier, CMACRegressor, RangeWarning
from cmacsim.plant import Plant, Signal

__all__ = [
    "Accelerator", "Answer", "CMACClassifier", "CMACRegressor", "InputError", "Plant",
    "RangeWarning", "Results", "Signal", "__version__", "cosim", "explore", "run",
]
