"""The first screen: the decks, what is due, and the streak."""

from collections.abc import Iterable

from rich.text import Text
from textual.binding import Binding
from textual.widget import Widget

from studyknn.model.cards import Counts
from studyknn.model.days import MINUTE
from studyknn.model.notes import Deck
from studyknn.model.wording import counted, time_spent
from studyknn.services.today import Overview, Today
from studyknn.tui.ratings import COUNT_STYLES
from studyknn.tui.screens.page import HELP, Page
from studyknn.tui.widgets.bars import Key, spread
from studyknn.tui.widgets.lines import Lines
from studyknn.tui.widgets.rows import Rows

_COLUMN = 10


class _Headings(Lines):
    def content(self) -> Text:
        names = "".join(name.title().rjust(_COLUMN) for name in COUNT_STYLES)
        return spread(Text("  Deck"), Text(names + " "), self.size.width)


class HomeScreen(Page):
    ABOUT = (
        "Each deck shows what it would give if you studied it now. "
        "The daily limits are shared by all decks."
    )
    KEYS = {
        "↑ ↓": "Choose a deck",
        "enter": "Study it",
        "c": "Cram it: every card, weakest first, with no effect on the schedule",
        "z": "Quiz on computed questions",
        "l": "Lab: KNN, kd-trees and LSH as moving pictures",
        "t": "Switch between light and dark",
    }
    BINDINGS = [
        Binding("enter,space", "study", "Study", priority=True),
        Binding("c", "study(True)", "Cram", tooltip="Drill every card of this deck"),
        Binding("z", "app.open('quiz')"),
        Binding("l", "app.open('lab')"),
        Binding("t", "app.switch_theme"),
    ]

    def __init__(self) -> None:
        super().__init__()
        self._decks: list[tuple[Deck | None, Counts]] = []
        self._summary = Lines(id="summary")
        self._rows = Rows(self._draw_row, classes="box")

    def body(self) -> Iterable[Widget]:
        return self._summary, _Headings(classes="columns"), self._rows

    def on_mount(self) -> None:
        self.set_focus(self._rows)
        self.set_interval(60, self._reload)  # steps fall due, and the day turns, while it is open
        self.key_bar.set(
            [
                Key("enter", "study", "screen.study"),
                Key("c", "cram", "screen.study(True)"),
                Key("z", "quiz", "app.open('quiz')"),
                Key("l", "lab", "app.open('lab')"),
                Key("q", "quit", "app.quit"),
                HELP,
            ]
        )

    def on_screen_resume(self) -> None:
        self._reload()

    def on_rows_clicked(self) -> None:
        self.action_study()

    @property
    def _deck(self) -> Deck | None:
        return self._decks[self._rows.cursor][0] if self._decks else None

    def action_back(self) -> None:
        """There is nothing behind home."""

    def action_study(self, cram: bool = False) -> None:
        from studyknn.services.cram import Cram
        from studyknn.services.review import Review
        from studyknn.tui.screens.review import ReviewScreen

        with self.app.reporting():
            self.app.push_screen(
                ReviewScreen((Cram if cram else Review)(self.app.collection, self._deck))
            )

    def _reload(self) -> None:
        if not self.is_current:
            return
        with self.app.reporting():
            self.app.collection.reload_settings()
            overview = Today(self.app.collection).overview()
            self._decks = [(None, overview.counts), *overview.decks]
            self._rows.set_count(len(self._decks))
            self._summary.show(_summary(overview))
            streak = f"{overview.streak}-day streak" if overview.streak else "No streak yet"
            self.title_bar.set("", Text(streak, "hard" if overview.streak else "muted"))

    def _draw_row(self, index: int, width: int) -> Text:
        deck, counts = self._decks[index]
        name = Text("  " * len(deck.path) + deck.path[-1] if deck else "All decks")
        numbers = Text().join(
            Text(f"{count:,}".rjust(_COLUMN), style) if count else Text("·".rjust(_COLUMN), "faint")
            for count, style in zip(counts, COUNT_STYLES.values(), strict=True)
        )
        return spread(name, numbers, width)


def _summary(overview: Overview) -> Text:
    done = overview.done
    if overview.counts.total:
        left = time_spent(max(overview.time_left, MINUTE))
        headline = Text.assemble(
            (f"{counted(overview.counts.total, 'card')} to study", "bold"), f", about {left}."
        )
    else:
        headline = Text("Nothing more is due today.", "good.bold")
    so_far = f"So far today: {counted(done.reviews, 'answer')} in {time_spent(done.duration)}."
    invitation = (
        "Press Enter to start."
        if overview.counts.total
        else "Cram or take a quiz for extra practice."
    )
    return Text.assemble(headline, "\n", (so_far if done.reviews else invitation, "muted"))
