"""What there is to study today: the queue, its counts and how long it should take."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from studyknn.model.cards import Counts, Entry, Extra, State
from studyknn.model.days import Day, Moment
from studyknn.model.log import Totals
from studyknn.model.notes import Deck
from studyknn.scheduling.queue import Queue, build_queue
from studyknn.services.collection import Collection
from studyknn.services.study.allowances import Allowances
from studyknn.services.study.day_cards import DayCards
from studyknn.services.study.deck_counts import counts_by_deck
from studyknn.services.study.exam_day import Planned, planned_part
from studyknn.services.study.pace import measured_pace
from studyknn.storage import cards as card_store
from studyknn.storage import exams as exam_store
from studyknn.storage import totals as total_store
from studyknn.storage.database import Connection
from studyknn.storage.queues import CardQueues
from studyknn.wording import counted

MORE_NEW, MORE_REVIEWS = 10, 50


class Overview(NamedTuple):
    counts: Counts
    new_card_ids: list[int]
    decks: list[tuple[Deck, Counts]]
    time_left: float
    streak: int
    done: Totals
    has_studied: bool  # ever
    beyond_plan: set[int]  # ids of an exam's decks that today's plan leaves out


class DaySummary(NamedTuple):
    """What the finish screen says."""

    done: Totals
    streak: int
    later_today: int  # cards in learning steps that are not due yet
    next_step_at: int | None
    next_day: Day | None
    next_counts: Counts
    more: Counts  # what asking for more would add
    by_plan: bool  # whether an exam's plan has a say here


class Today:
    """The day of one deck, of every deck or of some cards, as of one moment."""

    def __init__(
        self,
        collection: Collection,
        deck: Deck | None = None,
        now: Moment | None = None,
        *,
        only: Sequence[int] | None = None,
    ) -> None:
        """The cards in `only` go by the limits of the smallest deck that holds them all."""
        self.collection = collection
        self.now = now or collection.now()
        self._cards = cards = DayCards(collection, self.now, only)
        self.learn_ahead, self.horizon = cards.learn_ahead, cards.horizon
        self.due_days = cards.due_days
        self.deck, self._deck_ids = deck, cards.deck_ids(deck)
        if only is not None:
            with collection.database.read() as connection:
                self._deck_ids = card_store.decks_of(connection, only)
            self.deck = cards.innermost_around(self._deck_ids)

    def queue(self, more: Extra | None = None) -> Queue:
        cards, deck_ids = self._cards, self._deck_ids
        with self.collection.database.read() as connection:
            planned = planned_part(connection, cards)
            followed = self._followed(planned)
            allowances = Allowances(connection, cards, more or Extra())
            return build_queue(
                self.queues(connection).learning(),
                cards.queues(connection, deck_ids - followed).due,
                cards.queues(connection, deck_ids - followed - cards.held_back(deck_ids)).new,
                allowances.left_for(self.deck, followed, deck_ids),
                self.now.day,
                [entry for entry in planned.left if entry.deck_id in followed],
                cards.queues(connection, deck_ids - cards.resting(followed)).due_now(),
            )

    def queues(self, connection: Connection) -> CardQueues:
        return self._cards.queues(connection, self._deck_ids)

    def clock_warning(self) -> str:
        """Empty unless cards were last answered in the future."""
        with self.collection.database.read() as connection:
            count = self.queues(connection).count_from_future()
        if not count:
            return ""
        return f"{counted(count, 'card')} last answered in the future: due now. Is the clock right?"

    def time_for(self, queue: Queue) -> float:
        """In milliseconds."""
        with self.collection.database.read() as connection:
            pace = measured_pace(connection, self.now.day)
        return pace.time_for(queue.learning + queue.main)

    def overview(self) -> Overview:
        queue = self.queue()
        time_left = self.time_for(queue)
        with self.collection.database.read() as connection:
            planned = planned_part(connection, self._cards)
            in_plan = (deck for deck in self._cards.decks if deck.id in planned.deck_ids)
            names = {name for deck in in_plan for name in deck.lineage}
            reached = {deck.id for deck in self._cards.decks if deck.name in names}
            return Overview(
                counts=queue.counts,
                new_card_ids=[each.card_id for each in queue.main if each.state is State.NEW],
                decks=counts_by_deck(connection, self._cards, planned),
                time_left=time_left,
                streak=total_store.streak(connection, self.now.day),
                done=self._done(connection),
                has_studied=total_store.first_day(connection) is not None,
                beyond_plan=(self.due_days.deck_ids - reached) | self._cards.left_out,
            )

    def day_summary(self) -> DaySummary:
        steps = self.queue().learning
        with self.collection.database.read() as connection:
            done, streak = self._done(connection), total_store.streak(connection, self.now.day)
        day, counts = self._next_day()
        asked = Extra(MORE_NEW, MORE_REVIEWS)
        more = self.queue(asked)
        more = more._replace(main=(*more.main, *self._beyond_plan(asked, more.counts)))
        return DaySummary(
            done=done,
            streak=streak,
            later_today=len(steps),
            next_step_at=steps[0].ready_at if steps else None,
            next_day=day,
            next_counts=counts,
            more=more.counts,
            by_plan=not self.due_days.deck_ids.isdisjoint(self._deck_ids),
        )

    def allow_more(self, new: int = 0, reviews: int = 0) -> None:
        """Raise the day's limits. What other decks cannot supply is added to an exam's plan."""
        asked = Extra(new, reviews)
        added = [entry.card_id for entry in self._beyond_plan(asked, self.queue(asked).counts)]
        with self.collection.database.write() as connection:
            allowances = Allowances(connection, self._cards, Extra())
            followed = self._followed(planned_part(connection, self._cards))
            left = allowances.left_for(self.deck, followed, self._deck_ids)
            allowances.grant(connection, left, asked)
            _, plan = exam_store.load(connection, self.now.day)
            if plan and added:
                exam_store.set_todays_cards(connection, list(dict.fromkeys(plan.today + added)))

    def _followed(self, planned: Planned) -> set[int]:
        """The decks that go by the plan in this study."""
        covered = self._deck_ids & self.due_days.deck_ids
        is_narrowed = self.deck or self._cards.only is not None
        return planned.followed(covered) if is_narrowed else covered

    def _beyond_plan(self, asked: Extra, found: Counts) -> list[Entry]:
        """New and due cards of an exam's decks, to make up what was asked for."""
        if self.due_days.plan is None or self.due_days.plan.made_on != self.now.day:
            return []
        with self.collection.database.read() as connection:
            planned = planned_part(connection, self._cards)
            queues = self._cards.queues(connection, self._followed(planned))
            return planned.beyond(
                queues, Extra(asked.new - found.new, asked.reviews - found.review)
            )

    def _next_day(self) -> tuple[Day | None, Counts]:
        """The first later day that has cards here."""
        for day in self._days_to_try():
            if (counts := self._on(day)).total:
                return day, counts
        return None, Counts()

    def _days_to_try(self) -> Iterator[Day]:
        today, exam, deck_ids = self.now.day, self.due_days.exam, self._deck_ids
        yield today + 1
        with self.collection.database.read() as connection:
            queues = self.queues(connection)
            days = {queues.next_due_day(today)}
            if exam:
                ordinary = self._cards.queues(connection, deck_ids - self.due_days.deck_ids)
                ahead = self.due_days.days_ahead
                planned = (d for d in ahead if d > today and queues.decks_of(ahead[d].card_ids))
                days |= {ordinary.next_due_day(today), next(planned, None)}
                days |= {exam.day, queues.next_due_day(exam.day)}
                days |= {day for day in self.due_days.set_days.values() if day > today}
        yield from sorted(filter(None, days))

    def _on(self, day: Day) -> Counts:
        clock, hour = self.collection.clock, self.collection.settings.day_starts_at
        morning = Moment(clock.day_start(day, hour), day, clock.day_start(day + 1, hour))
        return Today(self.collection, self.deck, morning, only=self._cards.only).queue().counts

    def _done(self, connection: Connection) -> Totals:
        return total_store.between(connection, None, self.now.day, self.now.day)
