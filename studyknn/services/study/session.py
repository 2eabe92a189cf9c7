"""The one session behind every way of studying. A screen only shows it and passes keys on.

Each action is saved before it changes the session, so one that fails can simply be run again.
"""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from enum import Enum, auto
from random import Random
from typing import TYPE_CHECKING

from studyknn.markup.faces import typed_rightly
from studyknn.model.cards import Card, Rating, Schedule
from studyknn.model.errors import StaleCardError, TimeUpError, UserError
from studyknn.model.log import Attempt
from studyknn.questions.choice import Picked
from studyknn.questions.choice_exercise import ChoiceExercise
from studyknn.scheduling.outcomes import outcomes
from studyknn.services.collection import Collection
from studyknn.services.study import save_grade
from studyknn.services.study.done import Answer, DateSet, SetAside
from studyknn.services.study.policy import AnswerBook, Policy, Source
from studyknn.services.study.questions import drawn_for
from studyknn.storage import cards as card_store
from studyknn.storage.database import Connection

if TYPE_CHECKING:
    from studyknn.questions.exercise import Exercise


class Phase(Enum):
    IDLE = auto()  # between cards, or on one whose question could not be drawn
    ASKING = auto()
    REVEALED = auto()  # the student says how it went
    MARKED = auto()  # a computed or choice question, whose grade is already saved
    FINISHED = auto()
    HANDED_IN = auto()


class Session:
    def __init__(
        self, collection: Collection, source: Source, policy: Policy, random: Random | None = None
    ) -> None:
        collection.database.require_writable()
        self.collection = collection
        self.source = source
        self.policy = policy
        self.random = random or Random()
        self.phase = Phase.IDLE
        self.card: Card | None = None
        self.exercise: Exercise | None = None
        self.choice: ChoiceExercise | None = None
        self.typed: str | None = None  # at a card that asks for its answer to be typed
        self._done: list[Answer | DateSet | SetAside] = []
        self._shown_at = 0

    @property
    def answers(self) -> list[Answer]:
        return [done for done in self._done if isinstance(done, Answer)]

    @property
    def grades_itself(self) -> bool:
        return self.exercise is not None or self.choice is not None

    @property
    def default_grade(self) -> Rating:
        if (question := self.exercise or self.choice) and question.rating:
            return question.rating
        if self.card and self.typed is not None:
            is_right = typed_rightly(self.typed, self.card.content, self.card.ordinal)
            return Rating.GOOD if is_right else Rating.AGAIN
        return Rating.GOOD

    @property
    def allowed_grades(self) -> list[Rating]:
        """A marked question grades itself, but one that was right unaided may be called Easy."""
        if self.phase is Phase.REVEALED:
            return list(Rating)
        if self.phase is not Phase.MARKED:
            return []
        if self.default_grade is Rating.GOOD:
            return [Rating.GOOD, Rating.EASY]
        return [self.default_grade]

    def outcomes(self) -> dict[Rating, Schedule]:
        """The schedule that each grade leads to; empty where answers schedule nothing."""
        if self.card is None or not self.policy.schedules:
            return {}
        card, now, settings = self.card, self.collection.now(), self.collection.settings
        computed = bool(card.content.kind)
        before = card.schedule
        if self.exercise and before.level:
            before = before._replace(level=self.exercise.level)
        return outcomes(before, now, settings, seed=card.id, computed=computed)

    def next(self) -> Card | None:
        """Ask the next card; None when there is no more for now."""
        if self.phase is Phase.HANDED_IN:
            return None
        self._leave_card()
        found = self.source.next()
        if found is None:
            self.phase = Phase.FINISHED
            return None
        self._entry, card = found
        self._shown_at = self.collection.clock.now()
        self._ask(card)
        return card

    def reload(self) -> bool:
        """Follow what was done to the card elsewhere. Returns whether there was anything."""
        if self.card is None or self.phase is Phase.MARKED:
            return False
        shown, stored = self.card, self.collection.card(self.card.id)
        if stored.schedule != shown.schedule or not stored.in_use(self.collection.now().day):
            self._leave_card()
            return True
        if (stored.content, stored.deck) == (shown.content, shown.deck):
            return False
        was_revealed = self.phase is Phase.REVEALED
        self._ask(stored)
        if was_revealed and not self.grades_itself:
            self.reveal()
        return True

    def reveal(self, typed: str | None = None) -> None:
        if self.phase is not Phase.ASKING or self.grades_itself:
            raise UserError("There is no answer to reveal now.")
        self.phase, self.typed = Phase.REVEALED, typed

    def hint(self, typed: Mapping[str, str] | None = None) -> None:
        """The next hint, which passes over parts that are rightly typed. In a walk, the step."""
        self._go_on_with(self._helpable_exercise().with_hint(typed))

    def walk_through(self, typed: Mapping[str, str] | None = None) -> None:
        """From now on, `submit` takes one step at a time."""
        self.exercise = self._helpable_exercise().walked(typed)

    def looked_up(self) -> None:
        """The card's lesson was opened, which counts as help with a question that is still open."""
        if self.phase is Phase.ASKING and self.exercise:
            self.exercise = self.exercise.helped()
        elif self.phase is Phase.ASKING and self.choice:
            self.choice = self.choice.helped()

    def submit(self, typed: Mapping[str, str]) -> None:
        self._go_on_with(self._open_exercise().after_try(typed, self.policy.tries))

    def choose(self, picked: Picked) -> None:
        """The one try at a choice question, whatever the policy allows a computed one."""
        self._end_with(self._open_choice().answered(picked))

    def give_up(self) -> None:
        if self.choice:
            self._end_with(self._open_choice().given_up())
        else:
            self._go_on_with(self._open_exercise().given_up())

    def write(self, typed: Mapping[str, str]) -> None:
        """Keep an answer in the answer book, where it is not marked until it is handed in."""
        book = self._answer_book()
        if not book.has_time():
            raise TimeUpError
        if self.phase is not Phase.ASKING:
            raise UserError("No question is waiting for an answer.")
        book.keep(typed)

    def hand_in(self) -> None:
        """Mark and log the whole answer book, in one transaction and only once."""
        if self.phase is Phase.HANDED_IN:
            return
        now, settings = self.collection.now(), self.collection.settings
        with self.collection.database.write() as connection:
            save_grade.save_practice(
                connection, self._answer_book().close(connection), now, settings
            )
        self._leave_card()
        self.phase = Phase.HANDED_IN

    def grade(self, rating: Rating) -> None:
        """End the card with one of the allowed grades."""
        if rating not in self.allowed_grades:
            raise UserError(f"This card cannot be graded {rating.name.title()} now.")
        if self.phase is Phase.REVEALED:
            self._save(rating, None)
        elif rating is not self.default_grade:
            self._change_last_grade(rating)
        self._leave_card()

    def made_a_leech(self) -> bool:
        """Whether the last answer was the lapse that did."""
        last, limit = self.answers[-1], self.collection.settings.leech_lapses
        after = last.row.after
        return after is not None and last.card.schedule.lapses < after.lapses == limit

    def bury(self) -> None:
        self._set_aside("Bury", "buried_on", self.collection.now().day)

    def suspend(self) -> None:
        self._set_aside("Suspend", "suspended", True)

    def set_due(self, typed: str) -> str:
        """In place of an answer, or after a marked one. Returns when the card is due, in words."""
        from studyknn.services.cards import due_dates

        now, settings = self.collection.now(), self.collection.settings
        days = due_dates.read_days(typed, now.day, settings)
        with self._setting_aside() as (connection, card):
            (log_id,) = due_dates.save(connection, [card], days, now, settings)
        self._done.append(DateSet(self._entry, log_id))
        self._drop_card()
        day = self.collection.card(card.id).schedule.due_day or now.day
        return due_dates.in_words(range(day, day + 1), now.day)

    def undo(self) -> str:
        """Take back the last action and make its card the next. Returns the action's name."""
        if not self._done:
            raise UserError("There is nothing to undo.")
        done = self._done[-1]
        try:
            with self.collection.database.write() as connection:
                done.take_back(connection)
        except StaleCardError:
            self._done.pop()
            raise
        self._done.pop()
        self._leave_card()
        self.source.put_back(done.entry)
        return done.name

    def _leave_card(self) -> None:
        self.phase = Phase.IDLE
        self.card = self.exercise = self.choice = self.typed = None

    def _ask(self, card: Card) -> None:
        self._leave_card()
        self.card = card
        question = self.source.prepared(self._entry)
        question = question or drawn_for(self.collection, card, self.random, self.policy)
        if isinstance(question, ChoiceExercise):
            self.choice = question
        else:
            self.exercise = question
        self.phase = Phase.ASKING

    def _answer_book(self) -> AnswerBook:
        if self.policy.answer_book is None:
            raise UserError("Each answer here is marked as it is given.")
        return self.policy.answer_book

    def _refuse_in_an_exam(self) -> None:
        if self.policy.answer_book:
            raise UserError("Nothing is marked or set aside until the paper is handed in.")

    def _open_exercise(self) -> "Exercise":
        if self.phase is not Phase.ASKING or self.exercise is None:
            raise UserError("No computed question is waiting for an answer.")
        self._refuse_in_an_exam()
        return self.exercise

    def _helpable_exercise(self) -> "Exercise":
        if not self.policy.hints:
            raise UserError("There are no hints here.")
        return self._open_exercise()

    def _open_choice(self) -> ChoiceExercise:
        if self.phase is not Phase.ASKING or self.choice is None:
            raise UserError("No choice question is waiting for an answer.")
        self._refuse_in_an_exam()
        return self.choice

    def _end_with(self, choice: ChoiceExercise) -> None:
        assert choice.rating is not None
        self._save(choice.rating, choice.attempt)
        self.phase, self.choice = Phase.MARKED, choice

    def _go_on_with(self, exercise: "Exercise") -> None:
        if exercise.rating:
            self._save(exercise.rating, exercise.attempt)
            self.phase = Phase.MARKED
        self.exercise = exercise

    def _save(self, rating: Rating, attempt: Attempt | None) -> None:
        assert self.card is not None
        card, now, after = self.card, self.collection.now(), self.outcomes().get(rating)
        row = save_grade.log_row(card, rating, after, self._shown_at, now, self.collection.settings)
        with self._skipping_if_stale() as connection:
            log_id = save_grade.save(connection, card, row, attempt)
            self.source.saving(connection, row)
        self._done.append(Answer(self._entry, card, log_id, row, attempt))
        self.source.answered(self._entry, row)

    def _change_last_grade(self, rating: Rating) -> None:
        last = self.answers[-1]
        row = last.row._replace(rating=rating, after=self.outcomes().get(rating))
        with self._skipping_if_stale() as connection:
            last.take_back(connection)
            log_id = save_grade.save(connection, last.card, row, last.attempt)
        self._done[-1] = last._replace(log_id=log_id, row=row)

    def _set_aside(self, name: str, column: str, value: int) -> None:
        with self._setting_aside() as (connection, card):
            card_store.change(connection, card.id, **{column: value})
        self._done.append(SetAside(self._entry, name, column, getattr(card, column)))
        self._drop_card()

    @contextmanager
    def _setting_aside(self) -> Iterator[tuple[Connection, Card]]:
        """Gives the card as it is stored."""
        if self.card is None:
            raise UserError("There is no card to set aside.")
        self._refuse_in_an_exam()
        card_id, today = self.card.id, self.collection.now().day
        with self._skipping_if_stale() as connection:
            if not (stored := card_store.load(connection, card_id)).in_use(today):
                raise save_grade.changed_elsewhere()
            yield connection, stored

    @contextmanager
    def _skipping_if_stale(self) -> Iterator[Connection]:
        try:
            with self.collection.database.write() as connection:
                yield connection
        except StaleCardError:
            self._drop_card()
            raise

    def _drop_card(self) -> None:
        self._leave_card()
        self.source.drop(self._entry)
