"""A sheet on which a choice question can be answered. It marks nothing."""

from collections.abc import Sequence

from rich.console import RenderableType
from textual import events
from textual.message import Message
from textual.strip import Strip

from studyknn.markup.options import LETTERS
from studyknn.questions.choice import ChoiceQuestion, Picked
from studyknn.tui.render import choice_text
from studyknn.tui.widgets.keys import Key
from studyknn.tui.widgets.sheet import Sheet

# Taken even where a question has fewer options, so that a slip never runs a screen's command.
_OWN_LETTERS = LETTERS + choice_text.NONE_LETTER

_MOVE = Key("", label="move", help="or move, then space", shown="↑ ↓")
CHOICE_KEYS = [Key("", help="In a choice question: pick", shown="a b c"), _MOVE]


def choice_bar(question: ChoiceQuestion) -> list[Key]:
    label = "choose" if question.single else "tick"
    return [Key("", label=label, shown=f"a-{question.letters[-1].lower()}"), _MOVE]


class ChoiceSheet(Sheet, inherit_bindings=False):
    """From `ask` until the next `show` it has the focus, and the letters, arrows, Space and Enter.

    A screen's priority bindings for those keys must stand aside while it is `choosing`.
    """

    class Changed(Message):
        def __init__(self, picked: Picked | None) -> None:
            super().__init__()
            self.picked = picked

    class Confirmed(Message):
        """By Enter or, in a single choice, by the pick itself. None if nothing is picked."""

        def __init__(self, question: ChoiceQuestion, picked: Picked | None) -> None:
            super().__init__()
            self.question, self.picked = question, picked

    pick_confirms = True  # in a single choice; otherwise that too waits for Enter
    _question: ChoiceQuestion | None = None
    _picked: Picked | None = None
    _cursor: int | None = None  # hidden until it is moved, so that a stray Space picks nothing

    @property
    def choosing(self) -> bool:
        return self._question is not None

    @property
    def text_comes_first(self) -> bool:
        return self.choosing

    def ask(self, question: ChoiceQuestion, picked: Picked | None = None) -> None:
        """`picked` is an earlier answer to start from."""
        self._question, self._picked, self._cursor = question, picked, None
        super().show(self._asked(question))
        self.can_focus = True
        self.screen.set_focus(self, scroll_visible=False)

    def show(self, body: Sequence[RenderableType], head: Sequence[RenderableType] = ()) -> None:
        if self._question:
            self._question, self.can_focus = None, False
            if self.screen.focused is self:
                self.screen.set_focus(None)
        super().show(body, head)

    def on_key(self, event: events.Key) -> None:
        if (question := self._question) is None:
            return
        letters, letter = choice_text.letters(question), (event.character or "").upper()
        if len(letter) == 1 and letter in _OWN_LETTERS:
            if letter in letters:
                self.action_pick(letters.index(letter))
        elif event.key in ("up", "down"):
            self._move_cursor(question, 1 if event.key == "down" else -1)
        elif event.key == "space" or (event.key == "enter" and question.single):
            if self._cursor is not None:
                self.action_pick(self._cursor)
                if event.key == "enter" and not self.pick_confirms:
                    self.action_confirm()
            elif event.key == "enter" or self._picked is None:
                self.action_confirm()
        elif event.key == "enter":
            self.action_confirm()
        else:
            return
        event.stop()

    def action_pick(self, row: int) -> None:
        if (question := self._question) is None:
            return
        if question.single:
            self._picked = frozenset([row])
        elif row == len(question.options):
            self._picked = None if self._picked == frozenset() else frozenset()
        else:
            self._picked = ((self._picked or frozenset()) ^ {row}) or None
        if self._cursor is not None:
            self._cursor = row
        self._redraw_at(question, row)
        self.post_message(self.Changed(self._picked))
        if question.single and self.pick_confirms:
            self.action_confirm()

    def action_confirm(self) -> None:
        if self._question:
            self.post_message(self.Confirmed(self._question, self._picked))

    def _move_cursor(self, question: ChoiceQuestion, by: int) -> None:
        last = len(choice_text.letters(question)) - 1
        if self._cursor == 0 and by < 0:
            self.scroll_lines(-2)  # back through a long question
            return
        self._cursor = 0 if self._cursor is None else min(self._cursor + by, last)
        self._redraw_at(question, self._cursor)

    def _asked(self, question: ChoiceQuestion) -> list[RenderableType]:
        rows = choice_text.asking(question, self._picked, self._cursor)
        return [*choice_text.heading(question), rows]

    def _redraw_at(self, question: ChoiceQuestion, row: int) -> None:
        """With that row in view."""
        self._body = self._asked(question)
        self.redraw()
        action = choice_text.click_action(row)
        lines = [y for y, line in enumerate(self._rows) if _clicks(line, action)]
        if not lines:  # below a question so long that its end is not drawn yet
            self.scroll_lines(self.virtual_size.height)
            return
        top = self.scroll_offset.y
        self.scroll_lines(min(lines[0], max(top, lines[-1] + 1 - self.size.height)) - top)


def _clicks(line: Strip | RenderableType, action: str) -> bool:
    if not isinstance(line, Strip):
        return False
    return any(each.style and each.style.meta.get("@click") == action for each in line)
