"""Time against n as an SVG picture, on a logarithmic scale."""

import math
from collections.abc import Mapping
from html import escape

COLOURS = ["#c2410c", "#1d4ed8", "#047857", "#6b7280", "#7e22ce"]
LEFT, RIGHT, TOP, BOTTOM = 70, 540, 20, 330


def time_against_n(times: Mapping[str, Mapping[int, float]]) -> str:
    sizes = sorted({n for series in times.values() for n in series})
    powers = [math.log10(seconds) for series in times.values() for seconds in series.values()]
    low, high = math.floor(min(powers)), math.floor(max(powers)) + 1

    def x(n: int) -> float:
        return round(LEFT + (RIGHT - LEFT) * (n - sizes[0]) / max(1, sizes[-1] - sizes[0]), 1)

    def y(power: float) -> float:
        return round(BOTTOM - (BOTTOM - TOP) * (power - low) / (high - low), 1)

    shapes = ['<rect width="680" height="370" fill="#fff"/>']
    for power in range(low, high + 1):
        shapes.append(f'<path d="M{LEFT} {y(power)}H{RIGHT}" stroke="#e5e7eb"/>')
        label = f"{10.0**power:g} s"
        shapes.append(f'<text x="{LEFT - 10}" y="{y(power) + 4}" text-anchor="end">{label}</text>')
    for n in sizes:
        shapes.append(f'<text x="{x(n)}" y="{BOTTOM + 24}" text-anchor="middle">n = {n}</text>')
    for colour, (name, series) in zip(COLOURS, times.items(), strict=False):
        points = [(x(n), y(math.log10(seconds))) for n, seconds in sorted(series.items())]
        line = " ".join(f"{across},{down}" for across, down in points)
        shapes.append(f'<polyline points="{line}" fill="none" stroke="{colour}" stroke-width="2"/>')
        for across, down in points:
            shapes.append(f'<circle cx="{across}" cy="{down}" r="4" fill="{colour}"/>')
        for across, down in points[-1:]:
            place = f'x="{across + 10}" y="{down + 4}"'
            shapes.append(f'<text {place} fill="{colour}">{escape(name)}</text>')
    return (
        '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 680 370" width="680" role="img" '
        'font-family="sans-serif" font-size="14">\n<title>Time to count on one thread</title>\n'
        + "\n".join(shapes)
        + "\n</svg>\n"
    )
