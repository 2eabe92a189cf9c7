"""What there is to study today: the queue, its counts and how long it should take."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from itertools import islice
from typing import NamedTuple

from studyknn.model.cards import Counts, Entry, Extra, State
from studyknn.model.days import MINUTE, Day, Moment
from studyknn.model.log import Totals
from studyknn.model.notes import Deck
from studyknn.scheduling.limits import Allowance, Pace, allowance, counts_within
from studyknn.scheduling.queue import Queue, build_queue
from studyknn.services.collection import Collection
from studyknn.storage import attempts as attempt_store
from studyknn.storage import exams as exam_store
from studyknn.storage import settings as setting_store
from studyknn.storage import totals as total_store
from studyknn.storage.database import Connection
from studyknn.storage.queues import CardQueues
from studyknn.wording import counted

MORE_NEW, MORE_REVIEWS = 10, 50
_PACE_DAYS = 30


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


class _Planned(NamedTuple):
    """An exam's part of the day."""

    left: list[Entry]
    deck_ids: set[int]  # that have a card in it, done or not

    def followed(self, asked_for: set[int]) -> set[int]:
        """Decks that are asked for go by due dates if the plan has nothing for any of them."""
        return set() if asked_for.isdisjoint(self.deck_ids) else asked_for


def measured_pace(connection: Connection, today: Day) -> Pace:
    since = today - _PACE_DAYS
    recent = total_store.between(connection, None, since, today)
    if recent.practice:
        # A mock exam's cards are all choice cards, which take far longer than a review's mix.
        slow = attempt_store.practice_at_choices(connection, since, today)
        recent = recent._replace(
            reviews=recent.reviews - slow.reviews, duration=recent.duration - slow.duration
        )
    return Pace.measured(recent)


class Today:
    """One deck's day, or every deck's, as of one moment."""

    def __init__(
        self, collection: Collection, deck: Deck | None = None, now: Moment | None = None
    ) -> None:
        self.collection = collection
        self.deck = deck
        self.now = now or collection.now()
        self.learn_ahead = collection.settings.learn_ahead_minutes * MINUTE
        # Steps that fall due before this are today's.
        self.horizon = max(self.now.day_ends_at, self.now.at + self.learn_ahead + 1)
        self._decks = collection.decks()
        with collection.database.read() as connection:
            self.due_days = exam_store.due_days(connection, self.now.day)
        exam = self.due_days.exam
        self._left_out = exam.left_out(self._decks) if exam else set()

    def queue(self, more: Extra | None = None) -> Queue:
        more, deck_ids = more or Extra(), self._deck_ids(self.deck)
        with self.collection.database.read() as connection:
            planned = self._planned(connection)
            followed = self._followed(self.deck, planned)
            ordinary = self._queues(connection, deck_ids - followed)
            return build_queue(
                self.queues(connection, self.deck).learning(),
                ordinary.due(),
                self._queues(connection, deck_ids - followed - self._held_back(deck_ids)).new(),
                self._allowances(connection, more)(deck_ids - followed),
                self.now.day,
                [entry for entry in planned.left if entry.deck_id in followed],
                self._queues(connection, deck_ids - self._resting(followed)).missed(),
            )

    def queues(self, connection: Connection, deck: Deck | None) -> CardQueues:
        return self._queues(connection, self._deck_ids(deck))

    def clock_warning(self) -> str:
        """Empty unless cards were last answered in the future."""
        with self.collection.database.read() as connection:
            count = self.queues(connection, self.deck).count_from_future()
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
            planned = self._planned(connection)
            in_plan = (deck for deck in self._decks if deck.id in planned.deck_ids)
            names = {name for deck in in_plan for name in deck.lineage}
            reached = {deck.id for deck in self._decks if deck.name in names}
            return Overview(
                counts=queue.counts,
                new_card_ids=[each.card_id for each in queue.main if each.state is State.NEW],
                decks=self._counts_by_deck(connection, planned),
                time_left=time_left,
                streak=total_store.streak(connection, self.now.day),
                done=self._done(connection),
                has_studied=total_store.first_day(connection) is not None,
                beyond_plan=(self.due_days.deck_ids - reached) | self._left_out,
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
            by_plan=not self.due_days.deck_ids.isdisjoint(self._deck_ids(self.deck)),
        )

    def allow_more(self, new: int = 0, reviews: int = 0) -> None:
        """Raise the day's limits. What other decks cannot supply is added to an exam's plan."""
        asked = Extra(new, reviews)
        added = [entry.card_id for entry in self._beyond_plan(asked, self.queue(asked).counts)]
        with self.collection.database.write() as connection:
            setting_store.save_extra(connection, self.now.day, self._extra(connection, asked))
            _, plan = exam_store.load(connection, self.now.day)
            if plan and added:
                exam_store.set_todays_cards(connection, list(dict.fromkeys(plan.today + added)))

    def _queues(self, connection: Connection, deck_ids: set[int]) -> CardQueues:
        longest = self.collection.settings.maximum_interval
        day, missed = self.now.day, self.due_days.missed
        return CardQueues(connection, list(deck_ids), day, self.horizon, longest, missed)

    def _planned(self, connection: Connection) -> _Planned:
        """An older plan serves until today's is ready."""
        exam, plan, day = self.due_days.exam, self.due_days.plan, self.now.day
        if exam is None or plan is None:
            return _Planned([], set())
        queues = self._queues(connection, self.due_days.deck_ids)
        if plan.made_on == day:
            return _Planned(queues.planned(plan.today, day), queues.decks_of(plan.today))
        if exam.days_off.holds(day):
            return _Planned([], set())
        since = min(plan.made_on, day)
        is_forecast = day > self.collection.now().day
        is_on_course = plan.made_on == day - 1 and not queues.planned(plan.today, since)
        if (is_forecast or is_on_course) and day in self.due_days.days_ahead:
            card_ids = self.due_days.days_ahead[day].card_ids
            return _Planned(queues.planned(card_ids, day), queues.decks_of(card_ids))
        pace, spent = (
            measured_pace(connection, self.now.day),
            self._done(connection, self.due_days.deck_ids).duration,
        )
        left = queues.planned(plan.today + plan.later, since)
        entries = pace.fitting_in(exam.minutes * MINUTE - spent, left)
        return _Planned(entries, {entry.deck_id for entry in entries})

    def _followed(self, deck: Deck | None, planned: _Planned) -> set[int]:
        """The decks that go by the plan when this one is studied."""
        covered = self._deck_ids(deck) & self.due_days.deck_ids
        return planned.followed(covered) if deck else covered

    def _resting(self, followed: set[int]) -> set[int]:
        """On a day off, not even what was missed in practice comes from the plan's decks."""
        exam = self.due_days.exam
        return followed if exam and exam.days_off.holds(self.now.day) else set()

    def _held_back(self, asked_for: set[int]) -> set[int]:
        """A deck that an exam leaves out gives new cards only when it is chosen."""
        return set() if asked_for <= self._left_out else self._left_out

    def _beyond_plan(self, asked: Extra, found: Counts) -> list[Entry]:
        """New and due cards of an exam's decks, to make up what was asked for."""
        if self.due_days.plan is None or self.due_days.plan.made_on != self.now.day:
            return []
        with self.collection.database.read() as connection:
            planned = self._planned(connection)
            queues = self._queues(connection, self._followed(self.deck, planned))
            notes = {entry.note_id for entry in planned.left}

            def first(count: int, entries: Iterator[Entry]) -> list[Entry]:
                others = (entry for entry in entries if entry.note_id not in notes)
                return list(islice(others, max(0, count)))

            due = first(asked.reviews - found.review, queues.due())
            return due + first(asked.new - found.new, queues.new())

    def _next_day(self) -> tuple[Day | None, Counts]:
        """The first later day that has cards here."""
        for day in self._days_to_try():
            if (counts := self._on(day)).total:
                return day, counts
        return None, Counts()

    def _days_to_try(self) -> Iterator[Day]:
        today, exam, deck_ids = self.now.day, self.due_days.exam, self._deck_ids(self.deck)
        yield today + 1
        with self.collection.database.read() as connection:
            queues = self._queues(connection, deck_ids)
            days = {queues.next_due_day(today)}
            if exam:
                ordinary = self._queues(connection, deck_ids - self.due_days.deck_ids)
                ahead = self.due_days.days_ahead
                planned = (d for d in ahead if d > today and queues.decks_of(ahead[d].card_ids))
                days |= {ordinary.next_due_day(today), next(planned, None)}
                days |= {exam.day, queues.next_due_day(exam.day)}
        yield from sorted(filter(None, days))

    def _on(self, day: Day) -> Counts:
        clock, hour = self.collection.clock, self.collection.settings.day_starts_at
        morning = Moment(clock.day_start(day, hour), day, clock.day_start(day + 1, hour))
        return Today(self.collection, self.deck, morning).queue().counts

    def _done(self, connection: Connection, deck_ids: set[int] | None = None) -> Totals:
        chosen = None if deck_ids is None else list(deck_ids)
        return total_store.between(connection, chosen, self.now.day, self.now.day)

    def _extra(self, connection: Connection, more: Extra) -> Extra:
        granted = setting_store.extra_on(connection, self.now.day)
        return Extra(granted.new + more.new, granted.reviews + more.reviews)

    def _allowances(self, connection: Connection, more: Extra) -> Callable[[set[int]], Allowance]:
        """What the limits leave for some decks.

        An exam's other decks use up none of it, and nor do cards that came for a miss in practice.
        """
        extra, day = self._extra(connection, more), self.now.day
        done = total_store.by_deck(connection, day, day)
        skills = self._queues(connection, {deck.id for deck in self._decks}).skills_seen_today()

        def left_for(deck_ids: set[int]) -> Allowance:
            exempt = self.due_days.deck_ids - deck_ids
            used = Totals.of(each for deck_id, each in done.items() if deck_id not in exempt)
            skills_seen = sum(count for deck_id, count in skills.items() if deck_id not in exempt)
            made_up = [it for it in self.due_days.made_up if it.deck_id not in exempt]
            states = Counter(it.state_before for it in made_up)
            used = used._replace(
                new=used.new - states[State.NEW], due=used.due - states[State.REVIEW]
            )
            skills_seen -= sum(it.computed for it in made_up)
            return allowance(self.collection.settings, used, skills_seen, extra)

        return left_for

    def _deck_ids(self, deck: Deck | None) -> set[int]:
        """A paused deck is left out unless it is the one asked for."""
        return {
            each.id
            for each in self._decks
            if (deck is None or deck.contains(each)) and (not each.paused or (deck and deck.paused))
        }

    def _counts_by_deck(
        self, connection: Connection, planned: _Planned
    ) -> list[tuple[Deck, Counts]]:
        """What each deck would give if it were studied first."""
        left_for = self._allowances(connection, Extra())
        own: dict[int, Counter[tuple[State, bool]]] = defaultdict(Counter)
        for row in self.queues(connection, None).counts():
            state = State.LEARNING if State(row.state).in_steps else State(row.state)
            own[row.deck_id][state, bool(row.is_skill)] += row.cards
        in_plan = Counter((entry.deck_id, entry.state) for entry in planned.left)
        missed = Counter((it.deck_id, it.state) for it in self.queues(connection, None).missed())
        inside: dict[str, set[int]] = defaultdict(set)
        for deck in self._decks:
            for name in deck.lineage:
                inside[name].add(deck.id)

        def counts(deck_ids: set[int]) -> Counts:
            followed = planned.followed(deck_ids & self.due_days.deck_ids)
            held_back = self._held_back(deck_ids)
            found: Counter[tuple[State, bool]] = Counter()
            for deck_id in deck_ids:
                for (state, computed), count in own[deck_id].items():
                    if state is State.NEW and deck_id in held_back:
                        continue
                    if state is State.LEARNING or deck_id not in followed:
                        found[state, computed] += count
            limited = counts_within(found, left_for(deck_ids - followed))
            awake = deck_ids - self._resting(followed)

            def beyond_limits(state: State) -> int:
                by_plan = sum(in_plan[each, state] for each in followed)
                return by_plan + sum(missed[each, state] for each in awake)

            return limited._replace(
                new=limited.new + beyond_limits(State.NEW),
                review=limited.review + beyond_limits(State.REVIEW),
            )

        return [(deck, counts(inside[deck.name])) for deck in self._decks]
