"""What was done to cards in Anki since their last import, unless the user did otherwise here."""

from collections import Counter
from collections.abc import Iterable, Sequence
from enum import Enum
from typing import Any

from studyknn.model.anki import AnkiCard, Package
from studyknn.model.cards import Schedule
from studyknn.model.transfer import CardRecord
from studyknn.storage import anki_cards
from studyknn.storage import cards as card_store
from studyknn.storage import decks as deck_store
from studyknn.storage.database import Connection
from studyknn.storage.staged_log import SAME_ANSWER_WITHIN
from studyknn.wording import counted


class Change(Enum):
    SUSPENDED = "suspended"
    UNSUSPENDED = "unsuspended"
    MOVED = "moved"
    DUE = "given a new due date"
    RESET = "reset"


class CardChanges:
    """Compares one package's cards with those of the last import, and with ours."""

    def __init__(
        self, connection: Connection, package: Package, first_new_card: int, *, follow_renames: bool
    ) -> None:
        self._connection, self._package = connection, package
        self._first_new_card, self._follow_renames = first_new_card, follow_renames
        self._last: dict[int, Any] = {}
        self._deck_ids: dict[str, int] = {}  # of those that are here
        self._kept: list[tuple[int, int, AnkiCard]] = []
        self._applied: Counter[Change] = Counter()
        self._overruled: Counter[Change] = Counter()
        self._unexplained = 0
        self.changed_any = False

    def start_batch(self, old_note_ids: Iterable[int], records: Sequence[CardRecord]) -> None:
        self._last = anki_cards.of_notes(self._connection, old_note_ids)
        if unknown := {record.deck for record in records} - self._deck_ids.keys():
            self._deck_ids |= deck_store.find(
                self._connection, unknown, follow_renames=self._follow_renames
            )

    def is_unmet(self, card_id: int) -> bool:
        """Whether Anki's state of this batch's card was never kept, as by release 0.1.0."""
        return card_id not in self._last

    def end_batch(self) -> None:
        anki_cards.keep(self._connection, self._kept)
        self._kept.clear()

    def note_placed(self, card_id: int, deck_id: int, record: CardRecord) -> None:
        """For the card of a new note."""
        if record.anki:
            self._kept.append((card_id, deck_id, record.anki))

    def apply(self, card: Any, record: CardRecord, answered_at: int) -> Schedule | None:
        """Moves and suspends a card of a known note. Returns a schedule that was set by hand.

        `answered_at` is the time of its last answer or reset here, or 0.
        """
        theirs, last = record.anki, self._last.get(card.id)
        if theirs is None or card.removed:
            return None
        if last is None:
            return self._first_seen(card, record, theirs, answered_at)
        old = AnkiCard(*(getattr(last, name) for name in AnkiCard._fields))
        if not self._package.made_at or theirs.modified_at < old.modified_at:  # it is no news
            theirs = old._replace(anki_id=theirs.anki_id, ordinal=theirs.ordinal)
        elif not self._package.has_progress:
            theirs = _without_progress(theirs, old)
        if theirs == old:
            return None
        self._suspend(card, old, theirs)
        moved = theirs.deck != old.deck
        deck_id = self._move(card, record.deck, last.deck_id) if moved else last.deck_id
        self._kept.append((card.id, deck_id, theirs))
        due = card.due_at or card.due_day
        if theirs.due in (old.due, due):
            return None
        if theirs.due is not None and theirs.last_at > old.last_at:
            return None  # answers moved it, and the later answer decides
        change = Change.RESET if theirs.due is None else Change.DUE
        if due != old.due or answered_at > old.last_at + SAME_ANSWER_WITHIN:
            self._overruled[change] += 1
            return None
        self._applied[change] += 1
        return record.schedule or Schedule()

    def remarks(self) -> list[str]:
        remarks = []
        if self._applied:
            remarks.append(f"As in Anki: {_listed(self._applied)}.")
        if self._overruled:
            remarks.append(
                f"Left as they are, since they also changed here: {_listed(self._overruled)} "
                "in Anki."
            )
        if self._unexplained:
            remarks.append(
                f"Left as they are, since it is unknown which side changed: "
                f"{counted(self._unexplained, 'card')} with another deck, suspension or due date "
                "in Anki."
            )
        return remarks

    def _first_seen(
        self, card: Any, record: CardRecord, theirs: AnkiCard, answered_at: int
    ) -> Schedule | None:
        """A card that was made here, or imported before Anki's state was kept."""
        if card.id >= self._first_new_card:  # its note has only now gained it
            deck_id = self._made_deck(record.deck)
            self._change(card, suspended=record.suspended, deck_id=deck_id)
            self._kept.append((card.id, deck_id, theirs))
            return None
        self._kept.append((card.id, card.deck_id, theirs))
        if theirs.unaskable and not card.suspended:
            self._change(card, suspended=True)
        if not self._package.made_at:
            return None
        later = theirs.last_at - answered_at
        agrees = self._deck_ids.get(record.deck) == card.deck_id
        if self._package.has_progress:
            agrees &= theirs.unaskable or theirs.suspended == bool(card.suspended)
            if 0 <= later <= SAME_ANSWER_WITHIN and card.state:
                agrees &= card.due_day == (record.schedule or Schedule()).due_day
        self._unexplained += not agrees
        if theirs.due is None and card.state and later > SAME_ANSWER_WITHIN:
            self._applied[Change.RESET] += 1
            return Schedule()
        return None

    def _suspend(self, card: Any, old: AnkiCard, theirs: AnkiCard) -> None:
        was, wanted = (bool(each.suspended or each.unaskable) for each in (old, theirs))
        if wanted not in (was, bool(card.suspended)):
            self._change(card, suspended=wanted)
            if theirs.suspended != old.suspended:
                self._applied[Change.SUSPENDED if wanted else Change.UNSUSPENDED] += 1

    def _move(self, card: Any, deck: str, last_deck_id: int) -> int:
        """Returns the id of the deck that is now the card's by import."""
        if self._deck_ids.get(deck) == card.deck_id:
            return int(card.deck_id)
        if card.deck_id != last_deck_id:
            self._overruled[Change.MOVED] += 1
            return last_deck_id
        self._change(card, deck_id=self._made_deck(deck))
        self._applied[Change.MOVED] += 1
        return self._deck_ids[deck]

    def _made_deck(self, name: str) -> int:
        if name not in self._deck_ids:
            self._deck_ids |= deck_store.ensure(
                self._connection, [name], follow_renames=self._follow_renames
            )
        return self._deck_ids[name]

    def _change(self, card: Any, **values: int) -> None:
        card_store.change(self._connection, card.id, **values)
        self.changed_any = True


def _without_progress(theirs: AnkiCard, old: AnkiCard) -> AnkiCard:
    """Anki can export every card as new and in use, which says nothing of how it has them."""
    really_new = old.due is None and not old.last_at and theirs.modified_at > old.modified_at
    return theirs._replace(
        suspended=old.suspended and not really_new, due=old.due, last_at=old.last_at
    )


def _listed(counts: Counter[Change]) -> str:
    return ", ".join(
        f"{counted(counts[each], 'card')} {each.value}" for each in Change if counts[each]
    )
