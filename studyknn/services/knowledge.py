"""What the student knows, worked out from the log. It needs neither NumPy nor pydantic."""

from collections.abc import Sequence
from typing import Any, NamedTuple
from weakref import WeakKeyDictionary

from studyknn.markup import options
from studyknn.model.cards import Card, Level, State
from studyknn.model.days import Day
from studyknn.model.notes import FORMULA_KIND, NoteType
from studyknn.questions.choice import guess_chance
from studyknn.scheduling.knowledge import Knowledge, SkillKey
from studyknn.scheduling.memory import memory_model
from studyknn.services.collection import Collection
from studyknn.storage import cards as card_store
from studyknn.storage import marked as marked_store
from studyknn.storage.database import Connection

# Undo frees a row's id for the next answer, so the latest rows are compared, and not just counted.
_COMPARED = 100


class Question(NamedTuple):
    """What a card asks, as the model sees it."""

    key: SkillKey
    guess: float


class _Learned(NamedTuple):
    knowledge: Knowledge
    last_rows: list[Any]


_NOTHING = _Learned(Knowledge(), [])
_learned: WeakKeyDictionary[Collection, _Learned] = WeakKeyDictionary()


def load(collection: Collection) -> Knowledge:
    """Only the answers since the last call are read, unless earlier ones have changed."""
    known, last_rows = _learned.get(collection, _NOTHING)
    with collection.database.read() as connection:
        rows = marked_store.answers_from(connection, last_rows[0].id if last_rows else 0)
        new = rows[len(last_rows) :]
        if last_rows and (
            rows[: len(last_rows)] != last_rows
            or known.answers + len(new) != marked_store.count(connection)
        ):
            known = Knowledge()
            rows = new = marked_store.answers_from(connection, 0)
        asked = questions(connection, list({row.card_id for row in new}))
    keys = {card_id: each.key for card_id, each in asked.items()}
    guesses = {card_id: each.guess for card_id, each in asked.items()}
    known = known.after(
        (keys[card_id], day, rank, rating, guesses[card_id])
        for _, card_id, day, rank, rating in new
    )
    _learned[collection] = _Learned(known, rows[-_COMPARED:])
    return known


def questions(connection: Connection, card_ids: Sequence[int]) -> dict[int, Question]:
    rows = marked_store.questions(connection, card_ids)
    return {row.id: _question(row.id, row.type, row.kind, row.back) for row in rows}


def level_for(collection: Collection, card: Card) -> Level | None:
    """Of its next question. None for a card that has no levels."""
    if not card.content.has_levels:
        return None
    return load(collection).level(card.content.kind, collection.now().day) or card.schedule.level


def review_level_for(collection: Collection, card: Card) -> Level | None:
    """A lesson's easy answers, given minutes ago, do not make a skill's first review harder."""
    if card.content.has_levels and card.schedule.state is State.NEW:
        skill = load(collection).skills.get(card.content.kind)
        if skill and not skill.left_easy:
            return Level.EASY
    return level_for(collection, card)


def chances(collection: Collection, day: Day) -> list[tuple[Card, float]]:
    """Each card in use whose questions have been tried, with the chance of being right that day."""
    known = load(collection)
    kinds = [key for key in known.skills if isinstance(key, str)]
    card_ids = [key for key in known.skills if isinstance(key, int)]
    with collection.database.read() as connection:
        cards = card_store.load_many(connection, marked_store.in_use(connection, card_ids, kinds))
    found = ((card, _chance(known, card, day)) for card in cards)
    return [(card, chance) for card, chance in found if chance is not None]


def recall(collection: Collection, known: Knowledge, card: Card, day: Day) -> float | None:
    """The model's chance for a card that it has answers to, and otherwise FSRS's recall."""
    chance = _chance(known, card, day)
    if chance is None:
        return memory_model(collection.settings.fsrs_parameters).recall(card.schedule, day)
    return chance


def _chance(known: Knowledge, card: Card, day: Day) -> float | None:
    content = card.content
    if not content.kind and (content.type is not NoteType.CHOICE or card.id not in known.skills):
        return None
    key, guess = _question(card.id, content.type, content.kind, content.back)
    return known.chance(key, day, guess=guess) if key in known.skills else None


def _question(card_id: int, note_type: str, kind: str, back: str) -> Question:
    if note_type != NoteType.CHOICE:
        return Question(card_id if kind in ("", FORMULA_KIND) else kind, 0.0)
    try:
        listed = options.parse(back)
    except options.OptionsError:  # it can be asked no more, but its answers still count
        return Question(card_id, 0.0)
    return Question(card_id, guess_chance(listed.show, listed.single))
