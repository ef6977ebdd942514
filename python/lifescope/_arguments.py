"""Checks arguments before they reach the compiled part, so that errors name them."""

from __future__ import annotations

import numbers
import operator
import os
from collections.abc import Iterable
from typing import Any

Path = str | os.PathLike[str]


def _wrong_type(name: str, wanted: str, value: object) -> TypeError:
    """Makes the error for an argument of another type."""
    return TypeError(f"{name} must be {wanted}, not {type(value).__name__}")


def integer(name: str, value: Any) -> int:
    """Returns an argument that is an integer of any size."""
    try:
        return operator.index(value)
    except TypeError:
        raise _wrong_type(name, "an integer", value) from None


def count(name: str, value: Any, bits: int = 64) -> int:
    """Returns an argument that is an integer from 0 to below 2**bits."""
    number = integer(name, value)
    if number < 0:
        raise ValueError(f"{name} cannot be negative")
    if number >> bits:
        raise ValueError(f"{name} must be less than 2**{bits}")
    return number


def optional_count(name: str, value: Any, bits: int = 64) -> int | None:
    """Returns an argument that is such a count, or None."""
    return None if value is None else count(name, value, bits)


def pair(name: str, value: Any) -> tuple[int, int]:
    """Returns an argument that is two integers, each of which fits in 32 bits."""
    try:
        first, second = map(operator.index, value)
    except (TypeError, ValueError):
        raise TypeError(f"{name} must be two integers, such as (0, 1), not {value!r}") from None
    if max(abs(first), abs(second)) >> 31:
        raise ValueError(f"the numbers of {name} must be less than 2**31")
    return first, second


def size(name: str, value: Any) -> tuple[int, int]:
    """Returns an argument that is a width and a height."""
    width, height = pair(name, value)
    return count(name, width), count(name, height)


def number(name: str, value: Any) -> float:
    """Returns an argument that is a number, and is not negative."""
    if not isinstance(value, numbers.Real):
        raise _wrong_type(name, "a number", value)
    if not float(value) >= 0:
        raise ValueError(f"{name} must be 0 or more, not {value}")
    return float(value)


def seconds(value: Any) -> float | None:
    """Returns a time limit, or None."""
    return None if value is None else number("time_limit", value)


def text(name: str, value: Any) -> str:
    """Returns an argument that is a string."""
    if not isinstance(value, str):
        raise _wrong_type(name, "a string", value)
    return value


def optional_text(name: str, value: Any) -> str | None:
    """Returns an argument that is a string, or None."""
    return None if value is None else text(name, value)


def folders(rules: Iterable[Path] | Path) -> list[str]:
    """Returns the folders to look in for a rule file, given one or several."""
    if isinstance(rules, str | os.PathLike):
        return [os.fspath(rules)]
    if not isinstance(rules, Iterable):
        raise _wrong_type("rules", "a folder or a list of folders", rules)
    return [os.fspath(folder) for folder in rules]
