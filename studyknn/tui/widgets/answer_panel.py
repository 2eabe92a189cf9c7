"""The fields of a typed answer, each with how it was read, and a line of advice."""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal, Vertical, VerticalScroll
from textual.message import Message
from textual.widgets import Input

from studyknn.tui.guard import Guarded
from studyknn.tui.widgets.lines import Lines

_USUAL_ROWS = 4  # made at once, so that an ordinary question mounts nothing
_ROWS_IN_VIEW = 8  # more scroll, which leaves room for the question at 80×24
_FEWEST_ADVICE_ROWS, _MOST_ADVICE_ROWS = 2, 5


class Field(NamedTuple):
    name: str
    label: str
    expects: str
    echo: Callable[[str], Text]


class _Row(Horizontal):
    def __init__(self) -> None:
        self.label = Lines(classes="label")
        self.input = Input(compact=True, max_length=500)
        self.reading = Lines(classes="reading")
        super().__init__(self.label, self.input, self.reading)

    def echo(self, field: Field) -> None:
        self.reading.show(field.echo(self.input.value) if self.input.value.strip() else "")


class AnswerPanel(Guarded, Vertical):
    # With priority, since the screen would otherwise take these to move the focus or to scroll.
    BINDINGS = [
        Binding("tab,down", "step(1)", priority=True),
        Binding("shift+tab,up", "step(-1)", priority=True),
    ]

    class Submitted(Message):
        def __init__(self, typed: dict[str, str]) -> None:
            super().__init__()
            self.typed = typed

    class Edited(Message):
        pass

    def __init__(self) -> None:
        super().__init__()
        self._fields: Sequence[Field] = ()
        self._rows = [_Row() for _ in range(_USUAL_ROWS)]
        self._list = VerticalScroll(*self._rows, can_focus=False)
        self._list.styles.height = "auto"
        self._list.styles.max_height = _ROWS_IN_VIEW
        self._list.styles.scrollbar_size_vertical = 1
        self._advice = Lines(id="advice")
        self._to_revisit: dict[str, str] = {}  # the wrong parts, with what was typed for each
        self._advice_at: Callable[[str, bool], Text] | None = None

    def compose(self) -> ComposeResult:
        yield self._list
        yield self._advice

    def ask(self, fields: Sequence[Field], typed: Mapping[str, str] | None = None) -> None:
        """`typed` is an earlier answer to start from."""
        self._fields, self._to_revisit = fields, {}
        while len(self._rows) < len(fields):
            self._rows.append(_Row())
            self._list.mount(self._rows[-1])
        width = max(len(field.label) for field in fields) + 3
        for index, row in enumerate(self._rows):
            row.display = index < len(fields)
        for field, row in zip(fields, self._rows, strict=False):
            row.label.styles.width = width
            row.label.show(Text(f"  {field.label}"))
            row.input.placeholder = field.expects
            row.input.cursor_blink = False
            row.input.value = (typed or {}).get(field.name, "")
            row.echo(field)
        self.advise(Text())
        self.display = True
        self._go_to(self._inputs[0])

    @property
    def typed(self) -> dict[str, str]:
        pairs = zip(self._fields, self._inputs, strict=True)
        return {field.name: each.value for field, each in pairs}

    @property
    def _inputs(self) -> list[Input]:
        return [row.input for row in self._rows[: len(self._fields)]]

    def _go_to(self, field: Input) -> None:
        self.screen.set_focus(field, scroll_visible=False)
        if self._list.max_scroll_y:
            self._list.scroll_to_widget(field, animate=False, immediate=True)

    def put_away(self) -> None:
        if self.display:
            self.screen.set_focus(None)
            self.display = False

    def advise(self, advice: Text) -> None:
        self._advice_at = None
        self._show_advice(advice)

    def revisit(self, wrong: Sequence[str], advice_at: Callable[[str, bool], Text]) -> None:
        """Enter goes to each of these that is not yet edited, before it submits.

        `advice_at` is given the field in focus, and whether Enter would go on to another.
        """
        self._to_revisit = {name: self.typed[name] for name in wrong}
        self._advice_at = advice_at
        self._follow_focus()

    def on_descendant_focus(self) -> None:
        self._follow_focus()

    def _follow_focus(self) -> None:
        for field, each in zip(self._fields, self._inputs, strict=True):
            if self._advice_at and each is self.screen.focused:
                self._show_advice(self._advice_at(field.name, bool(self._waiting(each))))

    def _waiting(self, here: Input) -> list[Input]:
        """The other fields that are empty, or wrong and left as they were."""
        return [
            each
            for field, each in zip(self._fields, self._inputs, strict=True)
            if each is not here
            and (not each.value.strip() or each.value == self._to_revisit.get(field.name))
        ]

    def _show_advice(self, advice: Text) -> None:
        self._advice.show(advice)
        lines = len(advice.wrap(self.app.console, self._advice.size.width or self.app.size.width))
        self._advice.styles.height = min(max(lines, _FEWEST_ADVICE_ROWS), _MOST_ADVICE_ROWS)

    def flag(self, signs: Mapping[str, Text], focus: str) -> None:
        """Put a sign before the named fields' labels, and go to one of them."""
        for field, row in zip(self._fields, self._rows, strict=False):
            if field.name in signs:
                row.label.show(Text.assemble(signs[field.name], f" {field.label}"))
            if field.name == focus:
                self._go_to(row.input)
                row.input.select_all()

    def action_step(self, by: int) -> None:
        at = next(
            (index for index, each in enumerate(self._inputs) if each is self.screen.focused), 0
        )
        self._go_to(self._inputs[(at + by) % len(self._fields)])

    def on_input_changed(self, event: Input.Changed) -> None:
        event.stop()
        for field, row in zip(self._fields, self._rows, strict=False):
            if row.input is event.input:
                row.echo(field)
        self.post_message(self.Edited())

    def on_input_submitted(self, event: Input.Submitted) -> None:
        event.stop()
        for field, each in zip(self._fields, self._inputs, strict=True):
            if each is event.input:  # passing a part by keeps it as it is
                self._to_revisit.pop(field.name, None)
        waiting = self._waiting(event.input)
        if waiting and event.input.value.strip():
            self._go_to(waiting[0])
            waiting[0].select_all()
        else:
            self.post_message(self.Submitted(self.typed))
