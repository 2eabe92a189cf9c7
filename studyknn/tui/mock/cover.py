"""What a paper holds, before its clock starts; or the paper that is unfinished."""

from collections.abc import Iterable, Sequence
from functools import partial

from rich.console import RenderableType
from rich.text import Text
from textual.widget import Widget

from studyknn.model.errors import UserError
from studyknn.model.mock import PaperOptions, PastPaper
from studyknn.services.mock import history, sitting
from studyknn.services.mock.drawing import draw
from studyknn.services.mock.paper import Paper
from studyknn.services.mock.sitting import Unfinished
from studyknn.tui.base.page import BACK, HELP, QUIT, Page
from studyknn.tui.dialogs.prompts import Confirm
from studyknn.tui.mock import result_text
from studyknn.tui.mock.paper import PaperScreen
from studyknn.tui.mock.result import ResultScreen
from studyknn.tui.widgets.bars import Buttons
from studyknn.tui.widgets.keys import Button, Key
from studyknn.tui.widgets.sheet import Sheet
from studyknn.wording import a_few, counted, printable, time_spent

_LENGTHS = (5, 10, 15, 20, 30, 45, 60, 90, 120, 180)  # minutes
_RULES = (
    "There are no hints, and nothing is marked until you hand in. You can skip a question and "
    "come back to it. Every answer is saved as you give it, and the clock stops if you leave."
)
_START = Key("enter", "start", "Start", "Start the paper, or go on with the unfinished one")
_SHORTER = Key("left,minus", "length(-1)", "minutes", "A shorter paper", shown="←")
_LONGER = Key("right,plus", "length(1)", help="a longer one", shown="→")
_HAND_IN = Key("h", "hand_in", "Hand it in", "Hand the unfinished paper in as it is")
_DISCARD = Key("d", "discard", "Discard it", "discard it")
_LAST = Key("r", "last_result", "last result", "The result of your last paper")


class MockCover(Page):
    TITLE = "Mock exam"
    ABOUT = (
        "A timed paper of calculations and choice questions, sized to your pace. It is on your "
        "exam's decks if an exam is set, and otherwise on every deck that is not put away."
    )
    KEYS = [
        _START,
        [_SHORTER, _LONGER],
        [_HAND_IN, _DISCARD],
        _LAST,
        [Key("j,down", "scroll(2)", help="Scroll"), Key("k,up", "scroll(-2)")],
    ]

    def __init__(self, paper: Paper | None) -> None:
        super().__init__()
        self._paper = paper
        self._unfinished: Unfinished | None = None
        self._past: Sequence[PastPaper] = ()
        self._sheet = Sheet(classes="box roomy")
        self._buttons = Buttons()

    def body(self) -> Iterable[Widget]:
        return self._sheet, self._buttons

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action in ("hand_in", "discard"):
            return self._unfinished is not None
        if action == "length":
            return self._unfinished is None and self._paper is not None
        return bool(self._past) or action != "last_result"

    def on_screen_resume(self) -> None:
        self._reload()

    def action_start(self) -> None:
        collection = self.app.collection
        try:
            if self._unfinished:
                self.app.switch_screen(PaperScreen(sitting.resume(collection, self._unfinished)))
            elif self._paper:
                self.app.switch_screen(PaperScreen(sitting.begin(collection, self._paper)))
        except UserError:
            self._reload()  # another window has begun or ended one
            raise

    def action_length(self, by: int) -> None:
        assert self._paper is not None
        options = self._paper.options
        beyond = [each for each in _LENGTHS[::by] if (each - options.minutes) * by > 0]
        if beyond:
            self._paper = draw(self.app.collection, options._replace(minutes=beyond[0]))
            self._reload()

    def action_hand_in(self) -> None:
        assert self._unfinished is not None
        text = "It is marked as it stands, and its score is kept."
        act = partial(self._hand_in, self._unfinished)
        self.app.push_screen(Confirm("Hand it in?", text, act, "hand in", "keep it"))

    def action_discard(self) -> None:
        assert self._unfinished is not None
        text = "Its answers are lost, and it counts for nothing."
        act = partial(self._discard, self._unfinished)
        self.app.push_screen(Confirm("Discard it?", text, act, "discard", "keep it"))

    def action_last_result(self) -> None:
        self.app.push_screen(ResultScreen(history.result_of(self.app.collection, self._past[-1])))

    def _hand_in(self, found: Unfinished) -> None:
        resumed = sitting.resume(self.app.collection, found)
        self.app.push_screen(ResultScreen(sitting.hand_in(resumed)))

    def _discard(self, found: Unfinished) -> None:
        sitting.discard(self.app.collection, found)
        self._reload()

    def _reload(self) -> None:
        collection = self.app.collection
        self._unfinished, self._past = (
            sitting.unfinished(collection),
            history.past_papers(collection),
        )
        keys = [_LAST] if self._past else []
        if self._unfinished:
            blocks = _about_unfinished(self._unfinished, another_waits=self._paper is not None)
            go_on = Button(_START, "Go on", default=True)
            self._buttons.set([go_on, Button(_HAND_IN), Button(_DISCARD)])
        else:
            blocks = self._about_a_new_paper()
            self._buttons.set([Button(_START, default=True)] if self._paper else [])
            if self._paper:
                keys.insert(0, _SHORTER._replace(shown="← →"))
        self._sheet.show([*blocks, *result_text.past_scores(self._past)])
        self.key_bar.set([*keys, BACK, QUIT, HELP])

    def _about_a_new_paper(self) -> list[RenderableType]:
        try:
            paper = self._paper = self._paper or draw(self.app.collection, PaperOptions())
        except UserError as error:
            return [Text(self.app.explain(error), "hard")]
        choices = sum(1 for question in paper.questions if question.choice)
        sorts = (len(paper.questions) - choices, "calculation"), (choices, "choice question")
        held = " and ".join(counted(count, noun) for count, noun in sorts if count)
        return [
            Text(paper.summary, "heading"),
            Text(),
            Text(f"{held}, on {_topics(paper)}."),
            Text(),
            Text(_RULES, "muted"),
        ]


def _about_unfinished(found: Unfinished, *, another_waits: bool) -> list[RenderableType]:
    questions = found.paper.questions
    answered = sum(question.is_complete for question in questions)
    state = f"{answered} of {len(questions)} answered, with {time_spent(found.time_left)} left."
    blocks: list[RenderableType] = [
        Text("You have an unfinished paper", "heading"),
        Text(),
        Text(state, "bold"),
        Text(f"{found.paper.summary}, on {_topics(found.paper)}.", "muted"),
    ]
    if another_waits:
        blocks += [Text(), Text("To start a new one, hand this one in or discard it.")]
    return blocks


def _topics(paper: Paper) -> str:
    return printable(a_few(sorted({question.topic for question in paper.stored}), most=14))
