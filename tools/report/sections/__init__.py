"""The page's sections, in order. One that finds no data for its body is left off the page."""

from collections.abc import Callable

from report.content import Section
from report.sections import accuracy, agreement, checks, learning, settings, synthesis, timing
from report.sections import composite, control, coverage, profile, speed_up, verification
from report.sections import episodes, free_run, functions, variants
from report.sections.explore import effects, pareto, points, recommendation
from report.values import Data

BUILDERS: list[Callable[[Data], Section]] = [
    recommendation.build,
    variants.build,
    checks.build,
    verification.build_failure,
    coverage.build,
    verification.build,
    pareto.build,
    effects.build,
    points.build,
    synthesis.build,
    free_run.build,
    episodes.build,
    control.build,
    profile.build,
    functions.build,
    speed_up.build,
    accuracy.build,
    composite.build,
    learning.build,
    timing.build,
    agreement.build,
    settings.build,
]
