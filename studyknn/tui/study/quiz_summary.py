"""How a quiz went."""

from collections.abc import Iterable

from rich.table import Table
from rich.text import Text
from textual.widget import Widget

from studyknn.model.cards import Rating
from studyknn.questions import choice, registry
from studyknn.services.study.done import Answer
from studyknn.tui.base.page import HELP, QUIT, Page
from studyknn.tui.widgets.bars import Buttons
from studyknn.tui.widgets.keys import Button, Key
from studyknn.tui.widgets.sheet import Sheet
from studyknn.wording import counted, time_spent

_REDO = Key("r", "redo", help="Redo the misses, with new numbers")
_DONE = Key("enter", "back", "Done", "Leave")


class QuizSummary(Page):
    """Dismissed with whether to redo the misses."""

    ABOUT = "Each question of the quiz, with the mistakes that were recognised."
    KEYS = [_REDO, _DONE, [Key("j,down", "scroll(2)", help="Scroll"), Key("k,up", "scroll(-2)")]]

    def __init__(self, answers: list[Answer]) -> None:
        super().__init__()
        self._answers = answers
        self._misses = sum(answer.missed for answer in answers)
        self._sheet = Sheet(classes="box roomy")
        self._buttons = Buttons()

    def body(self) -> Iterable[Widget]:
        return self._sheet, self._buttons

    def on_mount(self) -> None:
        answers, misses = self._answers, self._misses
        spent = time_spent(sum(answer.row.duration for answer in answers))
        score = Text.assemble(
            (f"{len(answers) - misses} of {len(answers)} right", "heading"), f" in {spent}"
        )
        table = Table.grid(padding=(0, 2))
        for justify in ("left", "left", "right"):
            table.add_column(justify=justify, no_wrap=True)
        for answer in answers:
            table.add_row(*_row(answer))
        self._sheet.show([table], [score, Text()])
        buttons = [Button(_DONE, default=True)]
        if misses:
            buttons.append(Button(_REDO, f"Redo {counted(misses, 'miss', 'misses')}"))
        self._buttons.set(buttons)
        self.title_bar.set("Quiz", progress=1)
        self.key_bar.set([QUIT, HELP])

    def action_back(self) -> None:
        self.dismiss(False)

    def action_redo(self) -> None:
        if self._misses:
            self.dismiss(True)


def _row(answer: Answer) -> list[Text]:
    assert answer.attempt is not None
    notes = list(answer.attempt.mistakes)
    if answer.row.rating is Rating.HARD:
        notes.append("with help")
    if not answer.attempt.typed:
        notes.append("given up")
    kind = answer.card.content.kind
    return [
        Text("✗", "bad.bold") if answer.missed else Text("✓", "good.bold"),
        Text(registry.find(kind).title if kind else choice.TITLE),
        Text(time_spent(answer.row.duration), "muted"),
        Text(", ".join(notes), "hard"),
    ]
