"""When two labels are the same, which is the smaller, and when one is missing."""

import re
from collections.abc import Iterable, Sequence
from decimal import Decimal
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from studyknn.engine import checks
from studyknn.engine.checks import EngineError, Indices

_NUMBER = re.compile(r"[-+]?(?:\d+(?:\.\d*)?|\.\d+)(?:[eE][-+]?\d{1,2})?")
_WHOLE = re.compile(r"-?\d{1,15}")
# What spreadsheets, R, pandas and databases write. "None", "Na" and "-" can be real classes.
_NO_VALUE = re.compile(r"NA|(?i:[-+]?nan|n/a|<na>|null|\\n|\?|#(n/a|div/0!|value!|ref!|num!))|")


def _is_missing(label: object) -> bool:
    """None or NaN. Among words, NumPy turns NaN into the text "nan"."""
    if isinstance(label, str):
        return label.lower() in ("", "nan")
    return label is None or bool(label != label)


def marks_no_value(text: str) -> bool:
    """Whether a cell or a typed item is one of the usual ways to write "missing"."""
    return bool(_NO_VALUE.fullmatch(text.strip()))


def _require_all(labels: Iterable[object], name: str) -> None:
    for index, label in enumerate(labels):
        if _is_missing(label):
            raise EngineError(f"{name} holds NaN or a missing value, at index {index}")


def checked(values: ArrayLike, points: int | None = None) -> NDArray[Any]:
    """A flat array with no label missing, and one for each point if their number is given."""
    array = np.asarray(values)
    if array.ndim != 1:
        raise EngineError("labels must be a flat list")
    if points is not None:
        checks.same_length(points, len(array), ("points", "labels"))
    if array.dtype.kind == "f":
        complete = not np.isnan(array).any()
    else:
        complete = array.dtype.kind in "biu" or not any(map(_is_missing, set(array.tolist())))
    if not complete:
        _require_all(array.tolist(), "labels")
    return array


def differing(first: Sequence[object], second: Sequence[object], names: tuple[str, str]) -> int:
    """The number of positions at which the labels are not the same."""
    checks.same_length(len(first), len(second), names)
    if len(first) == 0:
        raise EngineError(f"{names[0]} is empty")
    _require_all(first, names[0])
    _require_all(second, names[1])
    return sum(not same(*pair) for pair in zip(first, second, strict=True))


def same(first: object, second: object) -> bool:
    if isinstance(first, str) or isinstance(second, str):
        return first == second or key(first) == key(second)
    return bool(first == second)


def key(label: Any) -> tuple[bool, Any]:
    """Equal for labels that are the same. Numbers sort by value, and before words."""
    if isinstance(label, int):
        return False, label
    text = str(label).replace("−", "-")
    if _NUMBER.fullmatch(text):
        return False, Decimal(text)
    return isinstance(label, str), label


def encoded(labels: NDArray[Any]) -> tuple[NDArray[Any], Indices]:
    """The classes, smallest first, and each label's place among them."""
    if labels.dtype.kind not in "OU":
        return np.unique(labels, return_inverse=True)
    given = labels.tolist()
    classes, codes = classes_of(given)
    return np.array(classes, labels.dtype), np.array([codes[label] for label in given], np.intp)


def classes_of(labels: Sequence[Any]) -> tuple[list[Any], dict[Any, int]]:
    """The classes, smallest first and as first spelled, and the place of each spelling."""
    classes: list[Any] = []
    codes = {}
    for label in sorted(dict.fromkeys(labels), key=key):
        if not classes or not same(classes[-1], label):
            classes.append(label)
        codes[label] = len(classes) - 1
    return classes, codes


def spelled_alike(labels: Sequence[object]) -> list[int] | list[str]:
    """Whole numbers if all are, and otherwise texts in which each number has one spelling."""
    spellings = {label: _spelling(label) for label in set(labels)}
    if all(map(_WHOLE.fullmatch, spellings.values())):
        return [int(spellings[label]) for label in labels]
    return [spellings[label] for label in labels]


def _spelling(label: object) -> str:
    value = key(label)[1]
    if not isinstance(value, Decimal):
        return str(label)
    whole, _, fraction = f"{value or Decimal(0):f}".partition(".")
    return f"{whole}.{fraction.rstrip('0')}".removesuffix(".")
