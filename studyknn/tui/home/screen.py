"""The first screen: the decks, what is due, and the streak."""

from collections.abc import Iterable

from rich.text import Text
from textual.content import Content
from textual.widget import Widget

from studyknn.model.cards import Counts
from studyknn.model.errors import UserError
from studyknn.model.notes import BUNDLED_DECK, Deck, deck_title
from studyknn.model.settings import limits_in_words
from studyknn.services.course.due_lessons import DueLessons, starts_the_course
from studyknn.services.study.today import Overview, Today
from studyknn.tui.base import places
from studyknn.tui.base.changes import Changes
from studyknn.tui.base.page import HELP, QUIT, Page
from studyknn.tui.home import summary_text
from studyknn.tui.render.ratings import COUNT_STYLES
from studyknn.tui.widgets.bars import KeyBar
from studyknn.tui.widgets.keys import Key, each_key
from studyknn.tui.widgets.lines import Lines, Spread
from studyknn.tui.widgets.rows import Rows

_WIDTHS = [9, 9, 9]
_WELCOME_ROWS = 15
_COURSE = Key("n", "course", "course", "The course's lessons")
_BROWSE = Key("b", "browse", "browse", "browse and change them")
_ADD = Key("a", "add", "add", "Add cards")
_IMPORT = Key("i", "import", "import", "Import")
_EXPORT = Key("x", "export", "export", "export")
_PLACES = [  # in a bar of their own
    [_COURSE, Key("w", "mistakes", "mistakes", "what you got wrong")],
    [
        Key("z", "quiz", "quiz", "Quiz on computed questions"),
        Key("m", "mock", "mock", "a mock exam"),
    ],
    [
        Key("y", "readiness", "readiness", "Your predicted score"),
        Key("e", "exam", "exam", "plan toward an exam"),
    ],
    [Key("s", "statistics", "stats", "Statistics"), Key("l", "lab", "lab", "the lab")],
]
_STUDY = Key("enter,space", "study", "study", "Study the deck", priority=True)
_CRAM = Key(
    "c",
    "study(True)",
    "cram",
    "cram it, with no effect on the schedule",
    ("Cram", "Drill every card of this deck"),
)
_LIMITS = Key(
    "o", "limits", "limits", "Set its daily limits", ("Daily limits", "Of this deck, or of all")
)
_DECK_KEYS = [
    Key("r", "rename", "rename", "Rename the deck", ("Rename deck", "Or move it into another")),
    Key(
        "p",
        "put_away",
        "put away",
        "put it away or bring it back",
        ("Put deck away", "Or bring it back"),
    ),
    Key("d,delete", "delete", "delete", "delete it", ("Delete deck", "With its cards")),
]
_WELCOME_BAR = [
    _STUDY._replace(label="start"),
    _IMPORT._replace(label="import your own cards"),
    Key("", label="everything else", shown="↓"),
    QUIT,
    HELP,
]


class HomeScreen(Page):
    ABOUT = (
        "Each deck shows what it would give if you studied it now. "
        "Decks with no daily limits of their own share one. Grey counts are outside an exam's plan."
    )
    AUTO_FOCUS = "Rows"
    KEYS = [
        [_STUDY, _CRAM],
        *_PLACES,
        [_ADD, _BROWSE],
        [_IMPORT, _EXPORT],
        _DECK_KEYS,
        [_LIMITS, Key("u", "undo", help="undo a change to a deck")],
        Key("t", "app.switch_theme", help="Switch between light and dark"),
    ]

    def __init__(self) -> None:
        super().__init__()
        self._decks: list[tuple[Deck | None, Counts]] = []
        self._summary = Lines(id="summary")
        self._rows = Rows(self._cells, _WIDTHS)
        self._places = KeyBar()
        self._changes = Changes(self._changed)
        self._beyond_plan: set[int] = set()
        self._welcoming = self._may_welcome = True

    def body(self) -> Iterable[Widget]:
        headings = Lines(classes="columns")
        headings.show(
            Spread(Text("Deck"), *(Text(name.title()) for name in COUNT_STYLES), widths=_WIDTHS)
        )
        return self._summary, headings, self._rows, self._places

    def on_mount(self) -> None:
        self.set_interval(60, self._reload)  # steps fall due, and the day turns, while it is open
        # Late enough not to slow the first card of someone who starts at once.
        self.set_timer(2, self._prepare_readiness)

    def on_screen_resume(self) -> None:
        self._reload()

    def plan_changed(self) -> None:
        self._reload()

    def on_rows_moved(self) -> None:
        if self._welcoming and self._rows.cursor:
            self._may_welcome = False
            self._reload()
        self._show_keys()

    def _show_keys(self) -> None:
        self._places.set([] if self._welcoming else list(each_key(_PLACES)))
        others = [_LIMITS, *_DECK_KEYS] if self._deck else [_ADD, _IMPORT, _EXPORT]
        usual = [_STUDY, _CRAM, _BROWSE, *others, QUIT, HELP]
        self.key_bar.set(_WELCOME_BAR if self._welcoming else usual)

    def on_rows_clicked(self) -> None:
        self.action_study()

    @property
    def _deck(self) -> Deck | None:
        return self._decks[self._rows.cursor][0] if self._decks else None

    def action_back(self) -> None:
        """There is nothing behind home."""

    def action_study(self, cram: bool = False) -> None:
        from studyknn.services.study.cram import start_cram
        from studyknn.services.study.review import start_review

        self.app.open(
            places.Study((start_cram if cram else start_review)(self.app.collection, self._deck))
        )

    def action_course(self) -> None:
        self.app.open(places.Course())

    def action_mistakes(self) -> None:
        self.app.open(places.Mistakes())

    def action_quiz(self) -> None:
        self.app.open(places.PickQuiz())

    def action_mock(self) -> None:
        self.app.open(places.Mock())

    def action_readiness(self) -> None:
        self.app.open(places.Readiness())

    def action_lab(self) -> None:
        self.app.open(places.Lab())

    def action_add(self) -> None:
        own = self._deck and self._deck.path[0] != BUNDLED_DECK
        self.app.open(places.Edit(deck=self._deck.name if self._deck and own else None))

    def action_browse(self) -> None:
        self.app.open(places.Browse(f'deck:"{self._deck.name}" ' if self._deck else ""))

    def action_statistics(self) -> None:
        self.app.open(places.Statistics(self._deck))

    def action_exam(self) -> None:
        self.app.open(places.Exam())

    def action_import(self) -> None:
        self.app.open(places.Import())

    def action_export(self) -> None:
        from studyknn.services.progress.summary import Scope

        self.app.open(places.Export(Scope(self._deck)))

    def action_rename(self) -> None:
        from studyknn.services.cards import decks
        from studyknn.tui.dialogs.prompts import AskText

        deck = self._chosen()

        def rename(name: str) -> None:
            self._changes.add(decks.rename(self.app.collection, deck, name))

        self.app.push_screen(AskText("Rename", "A::B puts the deck B inside A.", rename, deck.name))

    def action_limits(self) -> None:
        from studyknn.tui.home.limits_dialog import LimitsDialog

        self.app.push_screen(LimitsDialog(self.app.collection, self._deck, self._changes.add))

    def action_put_away(self) -> None:
        from studyknn.services.cards import decks

        deck = self._chosen()
        self._changes.add(decks.put_away(self.app.collection, deck, not deck.paused))

    def action_delete(self) -> None:
        from studyknn.services.cards import decks
        from studyknn.tui.dialogs.prompts import Confirm

        def delete() -> None:
            self._changes.add(decks.delete(self.app.collection, deck))

        deck = self._chosen()
        question = f"Delete {deck_title(deck.name)}, the decks inside it and all their cards?"
        self.app.push_screen(Confirm("Delete", question, delete, "delete", "keep"))

    def action_undo(self) -> None:
        self._changes.undo(self.app.collection)

    def _prepare_readiness(self) -> None:
        """Loads every kind of question and reads every marked answer, so its page need not."""

        def gather() -> None:
            from studyknn.services.progress import readiness

            readiness.gather(self.app.collection)

        if self.is_active:  # any error is left for that page to meet and report
            self.run_worker(gather, thread=True, exit_on_error=False)

    def _chosen(self) -> Deck:
        if self._deck is None:
            raise UserError("Choose a deck first, with the arrow keys.")
        return self._deck

    def _changed(self, notice: str) -> None:
        self._rows.border_subtitle = Content(notice)
        self._reload()

    def _reload(self) -> None:
        if not self.is_active:
            return
        with self.app.reporting():
            self.app.collection.reload_settings()
            today = Today(self.app.collection)
            overview = today.overview()
            self._beyond_plan = overview.beyond_plan
            away = {deck.name for deck, _ in overview.decks if deck.paused}
            shown = [(deck, n) for deck, n in overview.decks if away.isdisjoint(deck.lineage[:-1])]
            # The course fills a small window, so the user's own decks come before it.
            own = [(deck, n) for deck, n in shown if deck.path[0] != BUNDLED_DECK]
            course = [(deck, n) for deck, n in shown if deck.path[0] == BUNDLED_DECK]
            self._decks = [(None, overview.counts), *own, *course]
            remarks = summary_text.remarks(today)
            if today.due_days.exam:
                self.app.plan_again()
            is_new = self._may_welcome and not (overview.has_studied or remarks or own or away)
            self._welcoming = (
                is_new and bool(overview.counts.new) and starts_the_course(today.collection)
            )
            if self._welcoming:
                del self._decks[2:]
            self._rows.set_count(len(self._decks))
            # In a tall window, a few decks sit in the middle and not above an empty box.
            height = _WELCOME_ROWS if self._welcoming else max(26, len(self._decks) + 15)
            self.query_one("#page").styles.max_height = height
            self.title_bar.set("", Text() if self._welcoming else summary_text.streak(overview))
            self._show_summary(overview, remarks)
            self._show_keys()

    def _show_summary(self, overview: Overview, remarks: Text) -> None:
        summary = summary_text.WELCOME
        if not self._welcoming:
            lessons = DueLessons(self.app.collection, None).among(overview.new_card_ids)
            summary = summary_text.day(overview, lessons) + remarks
        self._summary.styles.height = summary.plain.count("\n") + 2
        self._summary.show(summary)

    def _cells(self, index: int) -> list[Text]:
        deck, counts = self._decks[index]
        name = Text("  " * len(deck.path) + deck.path[-1] if deck else "All decks")
        if deck and deck.paused:
            return [Text(name.plain, "muted"), Text(), Text(), Text("put away", "muted")]
        if deck and (limits := limits_in_words(deck)):
            name.append(f"  {limits}", "faint")
        styles = list(COUNT_STYLES.values())
        if deck and deck.id in self._beyond_plan:
            styles = ["faint", COUNT_STYLES["learning"], "faint"]
        numbers = zip(counts, styles, strict=True)
        return [name, *(Text(f"{n:,}", style) if n else Text("·", "faint") for n, style in numbers)]
