"""How long work tells of its progress."""

from collections.abc import Callable, Iterable, Iterator
from itertools import chain
from typing import TypeVar

from studyknn.model.batches import FEW, batches

T = TypeVar("T")

# Told what is being done and the share of it that is finished. It may raise to cancel.
Progress = Callable[[str, float], None]


def no_progress(doing: str, share: float) -> None:
    pass


def reported(items: Iterable[T], total: int, doing: str, progress: Progress) -> Iterator[T]:
    """The items, with progress told now and then as they are taken."""

    def told() -> Iterator[list[T]]:
        done = 0
        for batch in batches(items, FEW):
            progress(doing, min(1, done / max(total, 1)))
            done += len(batch)
            yield batch

    return chain.from_iterable(told())
