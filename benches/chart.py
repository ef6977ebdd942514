"""Draws the lead on each file as a dot in its family's row, on a logarithmic scale, as SVG."""

import math
import statistics
from html import escape

LEFT, WIDTH, ROW, TOP = 200, 560, 44, 62
LEAST, MOST = 0.3, 1000


def x_of(lead: float) -> float:
    """Returns where a lead is on the scale."""
    within = min(max(lead, LEAST), MOST)
    return round(LEFT + WIDTH * math.log(within / LEAST) / math.log(MOST / LEAST), 1)


def chart(families: dict[str, list[float]]) -> str:
    """Returns the SVG. A dot is right of 1 for a win, and left of it for a loss."""
    bottom = TOP + ROW * len(families)
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{LEFT + WIDTH + 30}" '
        f'height="{bottom + 32}" font-family="sans-serif" font-size="13" fill="#1f2937">',
        '<rect width="100%" height="100%" fill="white"/>',
        '<text x="16" y="26" font-size="15" font-weight="bold">'
        "Times as fast as bgolly, on Golly's own patterns, with AVX2</text>",
        '<text x="16" y="45" fill="#6b7280">Each dot is a file, and each bar a median.</text>',
    ]
    for tick in (0.3, 1, 3, 10, 30, 100, 300, 1000):
        colour = "#1f2937" if tick == 1 else "#e5e7eb"
        parts.append(f'<path d="M{x_of(tick)} {TOP - 4}V{bottom}" stroke="{colour}"/>')
        parts.append(f'<text x="{x_of(tick)}" y="{bottom + 18}" text-anchor="middle">{tick}</text>')
    for row, (family, leads) in enumerate(families.items()):
        y = TOP + ROW * row + ROW // 2
        parts.append(f'<text x="{LEFT - 12}" y="{y + 4}" text-anchor="end">{escape(family)}</text>')
        for index, lead in enumerate(sorted(leads)):
            colour = "#0f766e" if lead >= 1 else "#c2410c"
            place = f'cx="{x_of(lead)}" cy="{y + (index * 3 % 7 - 3) * 4}"'
            parts.append(f'<circle {place} r="3" fill="{colour}" opacity="0.7"/>')
        median = x_of(statistics.median(leads))
        parts.append(f'<path d="M{median} {y - 18}v36" stroke="#1f2937" stroke-width="2"/>')
    return "\n".join([*parts, "</svg>\n"])
