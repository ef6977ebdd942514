"""What is known of a pattern."""

from dataclasses import dataclass, field


@dataclass(frozen=True, kw_only=True)
class Identity:
    """The fields of `lifescope identify --json`, each None where it does not apply.

    `kind` is "empty", "still-life", "oscillator", "spaceship", "dies", "settles", "grows" or
    "unknown". `census` and `emits` count objects by apgcode. It prints as a sentence, and
    `infobox` is the text of LifeWiki's template.
    """

    kind: str
    sentence: str = field(repr=False, compare=False)
    infobox: str = field(default="", repr=False, compare=False)
    name: str | None = None
    period: int | None = None
    dx: int | None = None
    dy: int | None = None
    speed: str | None = None
    apgcode: str | None = None
    lifespan: int | None = None
    final_population: int | None = None
    census: dict[str, int] | None = None
    emits: dict[str, int] | None = None
    min_population: int | None = None
    max_population: int | None = None
    symmetry: str | None = None
    heat: float | None = None
    volatility: float | None = None
    mod: int | None = None
    width: int | None = None
    height: int | None = None
    strict_volatility: float | None = None
    temperature: float | None = None
    period_symmetry: str | None = None
    min_rule: str | None = None
    max_rule: str | None = None
    growth: str | None = None
    growth_code: str | None = None
    engine: str | None = None
    output_directions: list[str] | None = None
    last_generation: int | None = None
    last_population: int | None = None
    timed_out: bool = False

    def __str__(self) -> str:
        """Says it in words."""
        return self.sentence
