"""How the student is doing at each kind of computed question."""

from collections import Counter, defaultdict
from statistics import fmean, median
from typing import Any, NamedTuple

from studyknn.model.cards import Level, Rating
from studyknn.model.days import Day
from studyknn.scheduling.knowledge import Knowledge
from studyknn.services import knowledge
from studyknn.services.collection import Collection
from studyknn.storage import attempts as attempt_store
from studyknn.storage.cards import DeckIds
from studyknn.wording import percent

_RECENT = 5


class KindProgress(NamedTuple):
    kind: str
    attempts: int
    accuracy: float  # the share that were right at the first try, with no hint
    seconds: float  # the median
    level: Level | None
    trend: float | None  # accuracy in the last five attempts, less that in the five before
    mistakes: list[tuple[str, int]]  # commonest first
    chance: float | None  # of its next question, by the model; None for choice and formula cards
    mastered: bool

    @property
    def title(self) -> str:
        from studyknn.questions import registry  # which an export of figures can do without

        return registry.title(self.kind)

    @property
    def trend_in_words(self) -> str:
        if self.trend is None:
            return "–"
        if self.trend == 0:
            return "flat"
        return "up" if self.trend > 0 else "down"

    @property
    def level_in_words(self) -> str:
        return "mastered" if self.mastered else self.level or "–"

    def commonest_mistakes(self, most: int | None) -> str:
        return ", ".join(f"{name} ({count})" for name, count in self.mistakes[:most])


def by_kind(
    collection: Collection,
    deck_ids: DeckIds = None,
    since: Day | None = None,
    until: Day | None = None,
) -> list[KindProgress]:
    """The kinds that were attempted, the lowest accuracy first."""
    grouped: dict[str, list[Any]] = defaultdict(list)
    known, today = knowledge.load(collection), collection.now().day
    with collection.database.read() as connection:
        for tried in attempt_store.in_order(connection, deck_ids, since, until):
            grouped[tried.kind].append(tried)
    found = [_progress(kind, tries, known, today) for kind, tries in grouped.items()]
    return sorted(found, key=lambda each: (each.accuracy, each.chance or 0, each.kind))


def standings(collection: Collection) -> dict[str, str]:
    """In a few words, for each kind that has been tried."""
    known, today = knowledge.load(collection), collection.now().day
    found = {}
    for kind in (key for key in known.skills if isinstance(key, str)):
        level = "mastered" if known.is_mastered(kind, today) else known.level(kind, today)
        found[kind] = f"{level} · {percent(known.chance(kind, today))} chance"
    return found


def _progress(kind: str, tries: list[Any], known: Knowledge, today: Day) -> KindProgress:
    # A hint or a second try earns Hard.
    passed = [each.rating >= Rating.GOOD for each in tries]
    recent, before = passed[-_RECENT:], passed[-2 * _RECENT : -_RECENT]
    return KindProgress(
        kind,
        len(tries),
        fmean(passed),
        median(each.duration for each in tries) / 1000,
        known.level(kind, today),
        fmean(recent) - fmean(before) if before else None,
        Counter(name for each in tries for name in each.mistakes).most_common(),
        known.chance(kind, today) if kind in known.skills else None,
        known.is_mastered(kind, today),
    )
