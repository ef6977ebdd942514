"""Draws the leads as an SVG bar chart, on a logarithmic scale."""

import math
from html import escape

LEFT, WIDTH, ROW, TOP = 190, 520, 22, 50
LEAST, MOST = 0.5, 1000


def x_of(lead: float) -> float:
    """Returns where a lead is on the scale."""
    return round(LEFT + WIDTH * math.log(max(lead, LEAST) / LEAST) / math.log(MOST / LEAST), 1)


def chart(leads: dict[str, float]) -> str:
    """Returns the SVG. A bar goes right from 1 for a win, and left for a loss."""
    bottom = TOP + ROW * len(leads)
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{LEFT + WIDTH + 40}" '
        f'height="{bottom + 32}" font-family="sans-serif" font-size="13" fill="#1f2937">',
        '<rect width="100%" height="100%" fill="white"/>',
        '<text x="16" y="28" font-size="15" font-weight="bold">'
        "Times as fast as the faster of bgolly and lifelib</text>",
    ]
    for tick in (1, 3, 10, 30, 100, 300, 1000):
        colour = "#1f2937" if tick == 1 else "#e5e7eb"
        parts.append(f'<path d="M{x_of(tick)} {TOP - 4}V{bottom}" stroke="{colour}"/>')
        parts.append(f'<text x="{x_of(tick)}" y="{bottom + 18}" text-anchor="middle">{tick}</text>')
    for row, (label, lead) in enumerate(leads.items()):
        y, (start, end) = TOP + ROW * row, sorted([x_of(1), x_of(lead)])
        colour = "#0f766e" if lead >= 1 else "#c2410c"
        parts += [
            f'<text x="{LEFT - 8}" y="{y + 13}" text-anchor="end">{escape(label)}</text>',
            f'<path d="M{start} {y + 8}H{end}" stroke="{colour}" stroke-width="15"/>',
            f'<text x="{end + 6}" y="{y + 13}">{lead:.{0 if lead >= 10 else 1}f}</text>',
        ]
    return "\n".join([*parts, "</svg>\n"])
