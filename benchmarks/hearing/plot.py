"""Draws misses against false commands, for each sensitivity."""

from pathlib import Path

Point = tuple[float, float]  # the shares of near misses acted on, and of commands missed


def plot(file: Path, ours: dict[int, Point], stock: Point) -> None:
    from matplotlib.figure import Figure
    from matplotlib.ticker import PercentFormatter

    figure = Figure(figsize=(6.4, 3.6), layout="constrained")
    axes = figure.subplots()
    axes.plot(*zip(*ours.values(), strict=True), "o-", clip_on=False, label="Sensitivity 1 to 5")
    axes.plot(*stock, "s", clip_on=False, label="Stock Vosk")
    for name, point in (*ours.items(), ("", stock)):
        axes.annotate(str(name), point, xytext=(5, 5), textcoords="offset points")
        print(f"{name or 'stock':>5}: {point[0]:.1%} of near misses, {point[1]:.1%} missed")
    axes.set(xlabel="False commands: near misses acted on", ylabel="Commands missed, table room")
    axes.set(xlim=(0, None), ylim=(0, None))
    for axis in (axes.xaxis, axes.yaxis):
        axis.set_major_formatter(PercentFormatter(1))
    axes.spines[["top", "right"]].set_visible(False)
    axes.grid(alpha=0.3)
    axes.legend(frameon=False)
    figure.savefig(file, dpi=120)
