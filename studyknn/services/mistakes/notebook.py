"""Every missed question, grouped by its mistake. Nothing is solved here, so it stays quick."""

import json
from collections import defaultdict
from collections.abc import Sequence
from functools import cache
from typing import Any, NamedTuple

from studyknn.markup.faces import question_line
from studyknn.model.cards import Card, Level
from studyknn.model.days import Day
from studyknn.model.notes import NoteType
from studyknn.questions import registry
from studyknn.services.collection import Collection
from studyknn.storage import attempts as attempt_store
from studyknn.storage import cards as card_store
from studyknn.storage.cards import DeckIds
from studyknn.wording import counted

# What stands for the name of a mistake that has none.
WRONG_CHOICE = "wrong choice"
NOT_ANSWERED = "not answered"
UNNAMED = "other mistake"


class Miss(NamedTuple):
    log_id: int
    card: Card  # as it is now
    day: Day
    put_right: bool


class Group(NamedTuple):
    """One mistake in one kind or card, since "swapped" means something else in another."""

    mistake: str
    subject: str | int  # a kind's name, or a card's id
    misses: Sequence[Miss]  # the latest first

    @property
    def key(self) -> tuple[str, str | int]:
        return self.mistake, self.subject

    @property
    def is_named(self) -> bool:
        return self.mistake not in (WRONG_CHOICE, NOT_ANSWERED, UNNAMED)

    @property
    def kind(self) -> str:
        content = self.misses[0].card.content
        return content.kind or content.type.value

    @property
    def title(self) -> str:
        if self.subject in registry.KINDS:
            return registry.KINDS[self.kind].title
        card = self.misses[0].card
        return question_line(card.content, card.ordinal)

    @property
    def still_open(self) -> int:
        return sum(not miss.put_right for miss in self.misses)

    @property
    def first_open(self) -> int:
        """The place of the latest miss that is not put right, or else of the latest."""
        return next((at for at, miss in enumerate(self.misses) if not miss.put_right), 0)


class Notebook(NamedTuple):
    groups: list[Group]  # the most frequent first; a miss with two mistakes is in two
    missed: int
    put_right: int

    @property
    def summary(self) -> str:
        if not self.missed:
            return "No mistakes yet"
        return f"{counted(self.missed, 'question')} missed, {self.put_right:,} since put right"


def gather(collection: Collection, deck_ids: DeckIds = None) -> Notebook:
    with collection.database.read() as connection:
        rows = list(attempt_store.misses(connection))
        passes = attempt_store.last_passes(connection)
        found = card_store.load_many(connection, list({row.card_id for row in rows}))
    # A quiz still asks a kind whose skill card was deleted.
    cards = {
        card.id: card
        for card in found
        if (card.content.has_levels or not card.removed)
        and (deck_ids is None or card.deck_id in deck_ids)
    }

    @cache
    def last_pass(card_id: int, level: str) -> int:
        """An easier question does not put a miss right."""
        as_hard = list(Level)[Level(level).rank :]
        return max(passes.get((card_id, each), 0) for each in as_hard)

    grouped: dict[tuple[str, str | int], list[Miss]] = defaultdict(list)
    missed = put_right = 0
    for row in rows:
        if (card := cards.get(row.card_id)) is None:
            continue
        is_right = bool(row.redone) or last_pass(card.id, row.level) > row.log_id
        miss = Miss(row.log_id, card, row.day, is_right)
        missed += 1
        put_right += is_right
        subject = card.content.kind if card.content.has_levels else card.id
        for name in _names(row, card):
            grouped[name, subject].append(miss)
    groups = [Group(name, subject, misses) for (name, subject), misses in grouped.items()]
    # Those that tie stay as they came, the latest first.
    groups.sort(key=lambda group: (-len(group.misses), not group.is_named))
    return Notebook(groups, missed, put_right)


def _names(row: Any, card: Card) -> list[str]:
    """A choice card has one group: its mistakes name its options, and one miss may have five."""
    if card.content.type is NoteType.CHOICE:
        return [WRONG_CHOICE if row.tries else NOT_ANSWERED]
    return _read_names(row.mistakes) or [UNNAMED if row.tries else NOT_ANSWERED]


@cache
def _read_names(stored: str) -> list[str]:
    return list(dict.fromkeys(json.loads(stored)))
