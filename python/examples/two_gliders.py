"""Finds every outcome of a collision between two gliders."""

from collections import Counter
from collections.abc import Iterator

import lifescope


def collisions() -> Iterator[lifescope.Pattern]:
    """Aims a second glider at one that flies south-east, from each side, lane and phase."""
    glider = lifescope.load("bo$2bo$3o!")
    head_on, crossing = glider.rotated(2).moved(20, 20), glider.flipped("x").moved(20, 0)
    for delay in range(8):
        for lane in range(-12, 13):
            yield glider | head_on.advance(delay).moved(lane, 0)
    for delay in range(-60, 61):
        for lane in range(2):
            yield glider | crossing.moved(lane + 15, -15).advance(60 + delay)


def outcomes() -> Counter[str]:
    """Counts the collisions that leave each collection of objects."""
    found: Counter[str] = Counter()
    for collision in collisions():
        identity = collision.identify()
        if identity.lifespan:
            found[str(identity).partition(":\n")[2] or "nothing"] += 1
    return found


if __name__ == "__main__":
    for outcome, count in outcomes().most_common():
        print(f"{count:4}  {outcome}")
