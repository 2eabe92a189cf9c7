"""What the collection's daily limits, and each deck's own, still allow.

The collection's are those of a deck around all the others. As in Anki, a deck that is studied goes
by its own limit and those inside it, and not by those around it. With none, it takes the nearest.
"""

from collections import Counter

from studyknn.model.cards import Extra, State
from studyknn.model.notes import Deck
from studyknn.model.settings import Settings
from studyknn.scheduling.limits import Allowance, Limit, skills_left
from studyknn.services.study.day_cards import DayCards
from studyknn.storage import cards as card_store
from studyknn.storage import settings as setting_store
from studyknn.storage import totals as total_store
from studyknn.storage.database import Connection


class _Limits:
    """Those on new cards, or those on reviews."""

    def __init__(
        self, cards: DayCards, sizes: dict[int | None, int], used: Counter[int], more: int
    ) -> None:
        """`sizes` is by deck id, and has the collection's under None."""
        self._sizes, self._used, self._more = sizes, used, more
        self._ids = {deck.name: deck.id for deck in cards.decks if deck.id in sizes}
        self._covered: dict[int | None, set[int]] = {None: {deck.id for deck in cards.decks}}
        self._covered |= {deck_id: cards.inside[name] for name, deck_id in self._ids.items()}

    def over(self, deck: Deck | None, deck_ids: set[int], exempt: set[int]) -> list[Limit]:
        around = [self._ids[name] for name in (deck.lineage if deck else ()) if name in self._ids]
        outer = self._limit(around[-1] if around else None, exempt)
        if self._more:
            outer = outer._replace(left=max(0, outer.left) + self._more)
        within = (self._sizes.keys() & deck_ids) - {outer.owner}
        return [outer, *(self._limit(each, exempt) for each in within)]

    def _limit(self, owner: int | None, exempt: set[int]) -> Limit:
        covered = self._covered[owner]
        # The collection's also counts the answers in decks that have been deleted since.
        counted = self._used.keys() if owner is None else self._used.keys() & covered
        used = sum(self._used[each] for each in counted if each not in exempt)
        return Limit(owner, covered, self._sizes[owner] - used)


class Allowances:
    def __init__(self, connection: Connection, cards: DayCards, more: Extra) -> None:
        """With `more`, as they would be if that much more were asked for."""
        day, settings = cards.now.day, cards.collection.settings
        self._cards = cards
        self._granted = setting_store.extras_on(connection, day)
        self._extra_cards = sum(more) + sum(map(sum, self._granted.values()))
        self._skills = Counter(card_store.skills_seen(connection, day))
        done = total_store.by_deck(connection, day, day)
        # A new card whose date has come is sure of its place, so the others must leave room.
        awake = cards.deck_ids(None)
        new = Counter(each for each in cards.due_days.dated_new.values() if each in awake)
        new.update({deck_id: each.new for deck_id, each in done.items()})
        reviews = Counter({deck_id: each.due for deck_id, each in done.items()})
        # Cards that came for a miss in practice use up nothing.
        for each in cards.due_days.made_up:
            new[each.deck_id] -= each.state_before is State.NEW
            reviews[each.deck_id] -= each.state_before is State.REVIEW
            self._skills[each.deck_id] -= each.computed
        new_sizes: dict[int | None, int] = {}
        review_sizes: dict[int | None, int] = {}
        owners: dict[int | None, Deck | Settings] = {deck.id: deck for deck in cards.decks}
        for owner, limits in (owners | {None: settings}).items():
            extra = self._granted.get(owner, Extra())
            if limits.new_per_day is not None:
                new_sizes[owner] = limits.new_per_day + extra.new
            if limits.reviews_per_day is not None:
                review_sizes[owner] = limits.reviews_per_day + extra.reviews
        self._new = _Limits(cards, new_sizes, new, more.new)
        self._reviews = _Limits(cards, review_sizes, reviews, more.reviews)

    def left_for(self, deck: Deck | None, followed: set[int], deck_ids: set[int]) -> Allowance:
        """When the deck is studied. An exam's decks use up nothing, unless they go by due dates."""
        cards = self._cards
        exempt = cards.due_days.deck_ids - (deck_ids - followed)
        within = cards.inside[deck.name] if deck else {each.id for each in cards.decks}
        seen = sum(count for deck_id, count in self._skills.items() if deck_id not in exempt)
        return Allowance(
            self._new.over(deck, within, exempt),
            self._reviews.over(deck, within, exempt),
            skills_left(cards.collection.settings, seen, self._extra_cards),
        )

    def grant(self, connection: Connection, left: Allowance, asked: Extra) -> None:
        """Raise the outer limits for the day. One that was overrun first makes up for that."""
        granted = dict(self._granted)
        for kind, outer in (("new", left.new[0]), ("reviews", left.reviews[0])):
            if count := getattr(asked, kind):
                extra = granted.get(outer.owner, Extra())
                total = getattr(extra, kind) + count + max(0, -outer.left)
                granted[outer.owner] = extra._replace(**{kind: total})
        setting_store.save_extras(connection, self._cards.now.day, granted)
