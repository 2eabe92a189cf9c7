"""The cards that a paper may ask."""

from collections.abc import Sequence
from typing import NamedTuple

from studyknn.model.errors import unknown
from studyknn.model.mock import PaperOptions
from studyknn.model.notes import BUNDLED_DECK, DECK_SEPARATOR, FORMULA_KIND, Deck, deck_title
from studyknn.questions import registry
from studyknn.scheduling.knowledge import SkillKey
from studyknn.services.collection import Collection
from studyknn.storage import exams as exam_store
from studyknn.storage import mocks as mock_store
from studyknn.wording import spelled


class Askable(NamedTuple):
    card_id: int
    front: str
    topic: str  # as it is shown
    kind: str  # empty for a choice card

    @property
    def key(self) -> SkillKey:
        return self.kind if self.kind in registry.KINDS else self.card_id


def askable(collection: Collection, options: PaperOptions) -> list[Askable]:
    """Those of the topics and those of the decks, in teaching order, and each kind once.

    A seeded paper takes suspended cards too, as it must not depend on what the student has done.
    """
    decks = collection.decks()
    deck_ids = _deck_ids(collection, options, decks)
    with collection.database.read() as connection:
        rows = mock_store.askable_cards(connection)
        first_names = mock_store.first_deck_names(connection)
    deck_topics = {deck.id: _topic_of(deck, first_names[deck.id]) for deck in decks}
    kind_topics = {name: registry.topic_title(it.topic) for name, it in registry.KINDS.items()}
    every_topic = [*kind_topics.values(), *deck_topics.values()]
    names = _named(options.topics, every_topic)
    topics = {topic for topic in every_topic if spelled(topic) in names}
    found, seeded = [], options.seed is not None
    for row in rows:
        kind = row.kind
        topic = (
            deck_topics.get(row.deck_id) if kind in ("", FORMULA_KIND) else kind_topics.get(kind)
        )
        wanted = row.deck_id in deck_ids or topic in topics or kind in names
        if topic and wanted and (seeded or not row.suspended):
            found.append(Askable(row.id, row.front, topic, kind))
            kind_topics.pop(kind, None)  # so that another card of the same kind has no topic
    return found


def default_decks(collection: Collection) -> list[Deck]:
    """Those named for the exam. None are, if there is no exam or it is on every deck."""
    today = collection.now().day
    with collection.database.read() as connection:
        exam, _ = exam_store.load(connection, today)
    return [deck for deck in collection.decks() if exam and deck.id in exam.deck_ids]


def _deck_ids(collection: Collection, options: PaperOptions, decks: Sequence[Deck]) -> set[int]:
    """A deck that is put away takes part only if it is named, or lies in one such."""
    if options.decks or options.topics:
        named = [deck for name in options.decks if (deck := collection.find_deck(name))]
        return {
            deck.id
            for deck in decks
            if any(each.contains(deck) and (each.paused or not deck.paused) for each in named)
        }
    today = collection.now().day
    with collection.database.read() as connection:
        exam, _ = exam_store.load(connection, today)
    return set(exam.covered(decks)) if exam else {deck.id for deck in decks if not deck.paused}


def _topic_of(deck: Deck, first_name: str) -> str:
    """A deck of the course shares its topic with its kinds, even once it is renamed."""
    parent, _, leaf = first_name.rpartition(DECK_SEPARATOR)
    return leaf if parent == BUNDLED_DECK else deck_title(deck.name)


def _named(typed: Sequence[str], topics: Sequence[str]) -> set[str]:
    known = [*registry.KINDS, *map(spelled, topics)]
    for name in typed:
        if spelled(name) not in known:
            raise unknown("kind or topic", name, known)
    return set(map(spelled, typed))
