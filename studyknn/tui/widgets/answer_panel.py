"""The fields of a typed answer, each with how it was read, and a line of advice."""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal, Vertical
from textual.message import Message
from textual.widgets import Input

from studyknn.tui.widgets.lines import Lines

MOST_FIELDS = 4


class Field(NamedTuple):
    name: str
    label: str
    expects: str
    echo: Callable[[str], Text]


class AnswerPanel(Vertical):
    # With priority, so that a key typed straight after Tab cannot land in the old field.
    BINDINGS = [
        Binding("tab,down", "step(1)", priority=True),
        Binding("shift+tab,up", "step(-1)", priority=True),
    ]

    class Submitted(Message):
        def __init__(self, typed: dict[str, str]) -> None:
            super().__init__()
            self.typed = typed

    def __init__(self) -> None:
        super().__init__()
        self._fields: Sequence[Field] = ()
        self._labels = [Lines(classes="label") for _ in range(MOST_FIELDS)]
        self._inputs = [Input(compact=True, max_length=500) for _ in range(MOST_FIELDS)]
        self._readings = [Lines(classes="reading") for _ in range(MOST_FIELDS)]
        self._rows = [
            Horizontal(*row) for row in zip(self._labels, self._inputs, self._readings, strict=True)
        ]
        self._advice = Lines(id="advice")

    def compose(self) -> ComposeResult:
        yield from self._rows
        yield self._advice

    def ask(self, fields: Sequence[Field]) -> None:
        self._fields = fields
        width = max(len(field.label) for field in fields) + 3
        for index, row in enumerate(self._rows):
            row.display = index < len(fields)
        for index, field in enumerate(fields):
            self._labels[index].styles.width = width
            self._labels[index].show(Text(f"  {field.label}"))
            self._inputs[index].placeholder = field.expects
            self._inputs[index].cursor_blink = False
            self._inputs[index].value = ""
            self._readings[index].show("")
        self.advise(Text())
        self.display = True
        self.screen.set_focus(self._inputs[0])

    def put_away(self) -> None:
        if self.display:
            self.screen.set_focus(None)
            self.display = False

    def advise(self, advice: Text) -> None:
        self._advice.show(advice)

    def flag(self, signs: Mapping[str, Text], focus: str) -> None:
        """Put a sign before the named fields' labels, and go to one of them."""
        for index, field in enumerate(self._fields):
            if field.name in signs:
                self._labels[index].show(Text.assemble(signs[field.name], f" {field.label}"))
            if field.name == focus:
                self.screen.set_focus(self._inputs[index])
                self._inputs[index].select_all()

    def action_step(self, by: int) -> None:
        at = next(
            (index for index, each in enumerate(self._inputs) if each is self.screen.focused), 0
        )
        self.screen.set_focus(self._inputs[(at + by) % len(self._fields)])

    def on_input_changed(self, event: Input.Changed) -> None:
        event.stop()
        index = self._inputs.index(event.input)
        if index < len(self._fields):
            typed = event.input.value
            self._readings[index].show(self._fields[index].echo(typed) if typed.strip() else "")

    def on_input_submitted(self, event: Input.Submitted) -> None:
        event.stop()
        inputs = self._inputs[: len(self._fields)]
        empty = [each for each in inputs if not each.value.strip()]
        if empty and event.input not in empty:
            self.screen.set_focus(empty[0])
        else:
            typed = {
                field.name: each.value for field, each in zip(self._fields, inputs, strict=True)
            }
            self.post_message(self.Submitted(typed))
