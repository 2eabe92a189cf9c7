"""A marked paper: its score, and then each question worked."""

from collections.abc import Iterable

from rich.text import Text
from textual.content import Content
from textual.widget import Widget

from studyknn.model.errors import UserError
from studyknn.services.mock import history, results
from studyknn.services.mock.results import Result
from studyknn.tui.base import places
from studyknn.tui.base.lesson_key import LESSON, lesson_of
from studyknn.tui.base.page import BACK, HELP, QUIT, Page
from studyknn.tui.mock import result_text
from studyknn.tui.widgets.bars import Buttons
from studyknn.tui.widgets.keys import Button, Key
from studyknn.tui.widgets.sheet import Sheet
from studyknn.wording import counted, marks_out_of, percent

_NEXT = Key("enter,space,right", "move(1)", "next", "Each question, with its working")
_PREVIOUS = Key("left", "move(-1)", "previous", "The one before", shown="←")
_NEXT_MISS = Key("m", "next_miss", "next miss", "The next that you missed")
_PRACTISE = Key("p", "practise", "practise", "Practise the misses, with new numbers and options")
_SCROLL = Key("j,down", "scroll(2)", "scroll", "Scroll", shown="j k")


class ResultScreen(Page):
    ABOUT = (
        "A part that follows from an earlier error (↳) keeps its marks, and one that is right but "
        "too rough (≈) keeps half. The answers count as practice."
    )
    KEYS = [
        _NEXT,
        _PREVIOUS,
        _NEXT_MISS,
        _PRACTISE,
        LESSON,
        _SCROLL,
        Key("k,up", "scroll(-2)"),
        Key("pagedown", "scroll(12)"),
        Key("pageup", "scroll(-12)"),
    ]

    def __init__(self, result: Result, *, time_ran_out: bool = False) -> None:
        super().__init__()
        self.result, self._time_ran_out = result, time_ran_out
        self._number = 0  # of the question on screen; 0 is the score
        self._sheet = Sheet(classes="box roomy")
        self._buttons = Buttons()

    def body(self) -> Iterable[Widget]:
        return self._sheet, self._buttons

    def on_mount(self) -> None:
        score, out_of = self.result.score, self.result.paper.out_of
        status = Text(f"{marks_out_of(score, out_of)} · {percent(score / out_of)}", "bold")
        self.title_bar.set("Mock exam", status)
        self._show(0)

    def action_move(self, by: int) -> None:
        self._show((self._number + by) % (len(self.result.questions) + 1))

    def action_next_miss(self) -> None:
        numbered = enumerate(self.result.questions, 1)
        self._show(next((at for at, each in numbered if at > self._number and each.missed), 0))

    def action_practise(self) -> None:
        if (session := results.practise_misses(self.app.collection, self.result)) is None:
            raise UserError("There is no miss to practise.")
        self.app.open(places.Quiz(session))

    def action_lesson(self) -> None:
        if self._number:
            card_id = self.result.questions[self._number - 1].question.stored.card_id
            self.app.open(lesson_of(self.app.collection.card(card_id)))

    def action_back(self) -> None:
        if self._number:
            self._show(0)
        else:
            super().action_back()

    def _show(self, number: int) -> None:
        self._number = number
        self._buttons.display = not number
        if number:
            self._show_question(number)
        else:
            self._show_score()

    def _show_score(self) -> None:
        result, past = self.result, history.past_papers(self.app.collection)
        self._sheet.border_title = Content("The time is up" if self._time_ran_out else "Result")
        self._sheet.show([*result_text.score(result), *result_text.past_scores(past)])
        buttons = [Button(_NEXT, "See the questions", default=True)]
        if misses := len(result.misses):
            buttons.append(Button(_PRACTISE, f"Practise {counted(misses, 'miss', 'misses')}"))
        self._buttons.set(buttons)
        self.key_bar.set([*([_NEXT_MISS] if misses else []), _SCROLL, BACK, QUIT, HELP])

    def _show_question(self, number: int) -> None:
        marked = self.result.questions[number - 1]
        self._sheet.border_title = Content(result_text.title(number, marked))
        self._sheet.show(*result_text.body_and_head(marked))
        misses = [_NEXT_MISS, _PRACTISE] if self.result.misses else []
        back = BACK._replace(label="score")
        self.key_bar.set([_NEXT, _PREVIOUS, *misses, _SCROLL, back, LESSON, HELP])
