"""Error against each cost."""

from report import charts
from report.content import Chart, Section
from report.sections.explore.figures import ERROR, LABELS, built_points, spread_out
from report.values import Data, result


def front_chart(points: list[Data], cost: str, explore: Data) -> Chart:
    axes = charts.new_axes(LABELS[cost], LABELS[ERROR])

    def values(name: str, group: list[Data]) -> list[float]:
        return [point["figures"][name] for point in group]

    def draw(group: list[Data], label: str, **style: object) -> None:
        if group:
            axes.plot(values(cost, group), values(ERROR, group), ls="", label=label, **style)

    others = [point for point in points if not point["pareto"]]
    draw(others, "Other", marker="o", ms=3, mew=0, color="#b4bcc6", rasterized=True)
    front = [point for point in points if point["pareto"]]
    draw(front, "Pareto front", marker="o", ms=4, mew=0, color=charts.BLUE)
    if best := explore.get("recommended"):
        draw([best], "Recommended", marker="*", ms=15, color=charts.ORANGE, mec="black", mew=0.6)
    draw(explore["nearest"], "Nearest", marker="D", ms=6, color=charts.ORANGE, mec="black", mew=0.6)

    label = "Limit"
    for name, line in ((cost, axes.axvline), (ERROR, axes.axhline)):
        if name in explore["limits"]:
            line(explore["limits"][name], color=charts.RED, ls="--", lw=1, label=label)
            label = ""
    spread_out(axes.xaxis, values(cost, points))
    spread_out(axes.yaxis, values(ERROR, points))
    name = LABELS[cost]
    title = f"Error against {name if name[1].isupper() else name[0].lower() + name[1:]}"
    return charts.finish(axes, title, "Lower and further left is better.")


def build(data: Data) -> Section:
    section = Section(
        "Pareto front",
        "No other design is as good in all of these figures and better in one, so a point of the "
        "front may look beaten in a single plot. Logic cells and nanoseconds are estimates.",
    )
    if points := built_points(data):
        explore = result(data, "explore")
        costs = [name for name in explore["objectives"] if name != ERROR]
        section.charts = [front_chart(points, cost, explore) for cost in costs]
    return section
