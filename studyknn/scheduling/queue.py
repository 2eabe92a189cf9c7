"""The order of a day's cards."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from itertools import islice
from operator import attrgetter
from typing import NamedTuple
from zlib import crc32

from studyknn.model.cards import Counts, Entry, Schedule, State
from studyknn.model.days import Day
from studyknn.scheduling.limits import Allowance, Limit

# Cards in their order, but for those of the given decks, to which more are added along the way.
Line = Callable[[set[int]], Iterable[Entry]]

_READY_AT = attrgetter("ready_at")


class Queue(NamedTuple):
    learning: tuple[Entry, ...] = ()  # soonest first
    main: tuple[Entry, ...] = ()

    @property
    def counts(self) -> Counts:
        new = [entry.state for entry in self.main].count(State.NEW)
        return Counts(new, len(self.learning), len(self.main) - new)

    def next(self, now: int, learn_ahead: int, last_card_id: int | None = None) -> Entry | None:
        """A step that is due, else the main line, else a step that is nearly due."""
        if self.learning and self.learning[0].ready_at <= now:
            return self.learning[0]
        if self.main:
            return self.main[0]
        near = [entry for entry in self.learning if entry.ready_at <= now + learn_ahead]
        # The card whose answer was just on screen would test nothing, so it waits its turn.
        return min(near, key=lambda entry: entry.card_id == last_card_id, default=None)

    def answered(self, entry: Entry, after: Schedule, horizon: int) -> "Queue":
        """The queue without the card's siblings, and with its next step if that is today's."""
        learning = [each for each in self.learning if each.card_id != entry.card_id]
        if after.due_at is not None and after.due_at < horizon:
            learning.append(
                entry._replace(state=after.state, due_at=after.due_at, from_future=False)
            )
        return Queue(
            tuple(sorted(learning, key=_READY_AT)),
            tuple(each for each in self.main if each.note_id != entry.note_id),
        )


def build_queue(
    learning: Iterable[Entry],
    due: Line,
    new: Line,
    left: Allowance,
    day: Day,
    planned: Sequence[Entry] = (),
    due_now: Sequence[Entry] = (),
) -> Queue:
    """The most pressing due cards and the first new ones, up to the limits, and an exam's cards.

    Those `due_now`, such as misses in practice, come early, for a short sitting to reach.
    """
    steps = sorted(learning, key=_READY_AT)
    # Skills left unpassed on earlier days come first, but within the limit, or they would pile up.
    left_over = [entry for entry in steps if entry.computed and entry.last_day != day]
    steps = [entry for entry in steps if entry not in left_over[left.skills :]]
    left = left._replace(skills=max(0, left.skills - len(left_over)))
    reviews = _take(due, left.reviews, left.skills)
    # Shuffled by the day, so that no card cues the next and a restart keeps the order.
    reviews.sort(key=lambda entry: crc32(f"{day} {entry.card_id * 7919}".encode()))
    skills = [entry for entry in reviews if entry.computed]
    cards = [entry for entry in reviews if not entry.computed]
    lessons = _take(new, left.new, left.skills - len(skills))
    unseen = [entry for entry in planned if entry.state is State.NEW]
    exam = _spread([entry for entry in planned if entry.state is not State.NEW], unseen)
    main = _spread(exam, _spread(_spread(cards, skills), lessons))
    # Not first, since a calculation is the slowest card to open with.
    early = 1 + 2 * len(due_now)
    return Queue(tuple(steps), (*main[:1], *_spread(main[1:early], due_now), *main[early:]))


def _take(line: Line, limits: list[Limit], skills: int) -> list[Entry]:
    """The first cards for which every limit over their deck has room."""
    room = {limit.owner: limit.left for limit in limits}
    over: dict[int, list[Limit]] = defaultdict(list)
    for limit in limits[1:]:
        for deck_id in limit.deck_ids:
            over[deck_id].append(limit)
    full = {deck_id for limit in limits[1:] if limit.left <= 0 for deck_id in limit.deck_ids}

    def fits(entry: Entry) -> bool:
        nonlocal skills
        skills -= entry.computed
        return not entry.computed or skills >= 0

    taken = []
    for entry in islice(filter(fits, line(full)), max(0, limits[0].left)):
        taken.append(entry)
        for limit in over[entry.deck_id]:
            room[limit.owner] -= 1
            if not room[limit.owner]:
                full |= limit.deck_ids
    return taken


def _spread(first: Sequence[Entry], second: Sequence[Entry]) -> list[Entry]:
    """Both lines evenly mixed, each in its own order."""
    placed = [
        ((index + 1) / (len(line) + 1), entry)
        for line in (first, second)
        for index, entry in enumerate(line)
    ]
    return [entry for _, entry in sorted(placed, key=lambda pair: pair[0])]
