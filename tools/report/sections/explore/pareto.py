"""Error against each cost."""

from report import charts
from report.content import Chart, Section
from report.sections.explore.figures import LABELS, built_points, error_of, labels_of, spread_out
from report.values import Data, result


def front_chart(points: list[Data], cost: str, merit: str, explore: Data) -> Chart:
    axes = charts.new_axes(LABELS[cost], LABELS[merit])
    points = [point for point in points if {cost, merit} <= set(point["figures"])]

    def values(name: str, group: list[Data]) -> list[float]:
        return [point["figures"][name] for point in group]

    def draw(group: list[Data], label: str, **style: object) -> None:
        if group := [point for point in group if {cost, merit} <= set(point["figures"])]:
            axes.plot(values(cost, group), values(merit, group), ls="", label=label, **style)

    misfits = [point for point in points if point["reason"]]
    draw(misfits, "Misses the target", marker="x", ms=3, mew=0.5, color="#d9b8b4", rasterized=True)
    others = [point for point in points if not point["pareto"] and not point["reason"]]
    draw(others, "Other", marker="o", ms=3, mew=0, color="#b4bcc6", rasterized=True)
    front = [point for point in points if point["pareto"]]
    draw(front, "Pareto front", marker="o", ms=4, mew=0, color=charts.BLUE)
    if best := explore.get("recommended"):
        draw([best], "Recommended", marker="*", ms=15, color=charts.ORANGE, mec="black", mew=0.6)
    draw(explore["nearest"], "Nearest", marker="D", ms=6, color=charts.ORANGE, mec="black", mew=0.6)

    label = "Limit"
    for name, line in ((cost, axes.axvline), (merit, axes.axhline)):
        if name in explore["limits"]:
            line(explore["limits"][name], color=charts.RED, ls="--", lw=1, label=label)
            label = ""
    if cost in explore["capacity"]:
        axes.axvline(explore["capacity"][cost], color="black", lw=1, label="The part has")
    spread_out(axes.xaxis, values(cost, points))
    spread_out(axes.yaxis, values(merit, points))
    name = LABELS[cost]
    name = name if name[1].isupper() else name[0].lower() + name[1:]
    title = f"{'Error' if merit == error_of(points) else 'Latency'} against {name}"
    return charts.finish(axes, title, "Lower and further left is better.")


def build(data: Data) -> Section:
    section = Section(
        "Pareto front",
        "No other design is as good in all of these figures and better in one, so a point of the "
        "front may look beaten in a single plot. Area, energy and clock rates are estimates.",
    )
    if points := built_points(data):
        explore = result(data, "explore")
        error = error_of(points)
        costs = [name for name in explore["objectives"] if name != error]
        costs += [name for name in explore["capacity"] if name not in costs]
        known = labels_of(points)
        merit = error if error in known else costs.pop(0)  # With no table, the latency.
        costs = [name for name in costs if name in known]
        section.charts = [front_chart(points, cost, merit, explore) for cost in costs]
    return section
