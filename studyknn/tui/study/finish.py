"""The end of a review or cram: how it went, when to return, and an offer of more."""

from collections.abc import Iterable

from rich.align import Align
from rich.text import Text
from textual.widget import Widget

from studyknn.model.cards import Counts, Rating
from studyknn.model.days import to_date
from studyknn.services.study.cram import start_cram
from studyknn.services.study.review import DueCards
from studyknn.services.study.session import Session
from studyknn.services.study.today import MORE_NEW, MORE_REVIEWS, DaySummary
from studyknn.tui.base import places
from studyknn.tui.base.page import HELP, QUIT, Page
from studyknn.tui.widgets.bars import Buttons
from studyknn.tui.widgets.keys import Button, Key
from studyknn.tui.widgets.lines import Lines
from studyknn.wording import counted, percent, time_spent

_HOME = Key("enter", "back", "Home", "Go home")
_MORE_NEW = Key("n", "more_new", help=f"Learn {MORE_NEW} more new cards today")
_MORE_REVIEWS = Key(
    "r",
    "more_reviews",
    help=f"Do up to {MORE_REVIEWS} more reviews, if the daily limit or a plan held some back",
)
_CRAM = Key("c", "cram", help="After a review of chosen cards: cram them all, due or not")
_UNDO = Key("u,ctrl+z", "undo", "undo", "Undo the last answer")


class _Centred(Lines):
    def content(self) -> Align:
        return Align.center(super().content(), vertical="middle", height=self.size.height)


class FinishScreen(Page):
    """Dismissed with a notice for the review to go on, or with None to leave it."""

    ABOUT = "Nothing more is due for now, and every answer is saved."
    KEYS = [_HOME, _MORE_NEW, _MORE_REVIEWS, _CRAM, _UNDO]

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._due = session.source if isinstance(session.source, DueCards) else None
        self._only = self._due.only if self._due else None
        self._more = Counts()
        self._text = _Centred(id="result", classes="box")
        self._buttons = Buttons()

    def body(self) -> Iterable[Widget]:
        return self._text, self._buttons

    def on_mount(self) -> None:
        self._show()
        self.app.plan_again()  # the answers have changed what an exam's next days hold

    def plan_changed(self) -> None:
        if self._due is None:
            return
        with self.app.reporting():
            self._due.refill()
            counts = self._due.counts
            if self.is_active and counts.new + counts.review:
                self.dismiss("There is more for today")
            else:
                self._show()

    def _show(self) -> None:
        # Chosen cards may have come from the browser, to which the key then leads.
        buttons = [Button(_HOME, "Leave" if self._only else "", default=True)]
        with self.app.reporting():
            if self._due:
                today = self._due.today()
                summary = today.day_summary()
                self._more = summary.more
                self._text.show(self._review_result(summary))
                self._resume_when_due(summary, today.learn_ahead)
            else:
                self._text.show(self._cram_result())
        if self._more.new:
            buttons.append(Button(_MORE_NEW, f"{self._more.new} more new"))
        if self._more.review:
            buttons.append(Button(_MORE_REVIEWS, f"{self._more.review} more due"))
        if self._only:
            buttons.append(Button(_CRAM, f"Cram all {len(self._only):,}"))
        self._buttons.set(buttons)
        self.title_bar.set("Finished", progress=1)
        self.key_bar.set([_UNDO, QUIT, HELP])

    def action_back(self) -> None:
        self.dismiss(None)

    def action_undo(self) -> None:
        self.dismiss(f"Undid {self._session.undo()}")

    def action_more_new(self) -> None:
        if self._due and self._more.new:
            self._due.allow_more(new=MORE_NEW)
            self.dismiss("")

    def action_more_reviews(self) -> None:
        if self._due and self._more.review:
            self._due.allow_more(reviews=MORE_REVIEWS)
            self.dismiss("")

    def action_cram(self) -> None:
        if self._only:
            session = start_cram(self.app.collection, only=self._only)
            self.app.pop_screen()  # with no result, so that the review below stays to be replaced
            self.app.open(places.Study(session), replace=True)

    def _resume_when_due(self, summary: DaySummary, learn_ahead: int) -> None:
        if summary.next_step_at is not None:
            wait = summary.next_step_at - learn_ahead - self.app.collection.clock.now()
            self.set_timer(max(1, wait / 1000), lambda: self.is_active and self.dismiss(""))

    def _review_result(self, summary: DaySummary) -> Text:
        done = summary.done
        headline = "Nothing is due"
        if summary.later_today:
            headline = "Done for now"
        elif self._only and summary.more.total:
            headline = "The rest are beyond today's limit or plan"
        elif self._only:
            headline = (
                "Done with these cards" if self._session.answers else "None of these is for today"
            )
        elif done.reviews:
            headline = "Done for today"
        lines = [Text(headline, "good.bold"), Text()]
        if done.reviews:
            lines += [
                _result(done.reviews, done.duration, done.accuracy),
                Text(f"{summary.streak}-day streak", "hard"),
                Text(),
            ]
        lines.append(Text(self._when_to_return(summary)))
        return Text("\n", justify="center").join(lines)

    def _when_to_return(self, summary: DaySummary) -> str:
        if summary.next_step_at is not None:
            at = self.app.collection.clock.local(summary.next_step_at)
            cards = counted(summary.later_today, "card")
            return f"Come back at {at:%H:%M} for {cards} in learning."
        if summary.next_day is None:
            return "No card is scheduled here."
        date = to_date(summary.next_day)
        when = f"on {date:%A}, {date}"
        if summary.next_day == self.app.collection.now().day + 1:
            when = "tomorrow"
        cards = counted(summary.next_counts.total, "card")
        return f"Come back {when} for {'about ' if summary.by_plan else ''}{cards}."

    def _cram_result(self) -> Text:
        rows = [answer.row for answer in self._session.answers]
        lines = [
            Text("Cram finished" if rows else "There is nothing to cram here", "good.bold"),
            Text(),
        ]
        if rows:
            right = sum(row.rating is not Rating.AGAIN for row in rows) / len(rows)
            lines.append(_result(len(rows), sum(row.duration for row in rows), right))
            lines.append(Text("Your schedule is as it was.", "muted"))
        return Text("\n", justify="center").join(lines)


def _result(answers: int, duration: int, right: float | None) -> Text:
    return Text(
        f"{counted(answers, 'answer')} in {time_spent(duration)}, {percent(right)} right", "bold"
    )
