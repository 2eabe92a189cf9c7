"""The steps of a working as lines of text: in full, or folded to their results."""

from collections.abc import Iterator, Mapping, Sequence

from rich.console import Console, ConsoleOptions
from rich.text import Text

from studyknn.questions.problem import Grid, Step
from studyknn.tui.render import givens_text
from studyknn.wording import printable

INDENT = 3
DIVIDER = " ┊ "  # or a step's number would read as the end of what is before it


class Numbered:
    """A sentence that hangs from its step's number, and a table under it."""

    def __init__(
        self, at: int, sentence: Text, table: Grid | None = None, tone: str = "accent"
    ) -> None:
        self._number, self._sentence, self._table = Text(f"{at + 1}.", tone), sentence, table

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> Iterator[Text]:
        indent = max(INDENT, len(self._number) + 1)
        lines = list(self._sentence.wrap(console, max(1, options.max_width - indent)))
        if self._table:
            lines += givens_text.table(self._table).split()
        for row, line in enumerate(lines):
            start = Text() if row else self._number
            yield Text.assemble(start, " " * (indent - len(start)), line, no_wrap=True)


def in_full(at: int, step: Step, table: Grid | None, tone: str, note: str) -> Numbered:
    sentence = Text(printable(step.sentence))
    if step.value is not None:
        sentence.highlight_words([f"{step.find}:"], "bold")
    if note:
        sentence.append(f" ({note})", "muted")
    return Numbered(at, sentence, table, tone)


class Folded:
    """The results of the first steps, as many to a line as fit."""

    def __init__(self, steps: Sequence[Step], tones: Mapping[int, str]) -> None:
        self._results = [
            Text.assemble((f"{at + 1}. ", tones.get(at, "accent")), printable(step.folded))
            for at, step in enumerate(steps)
            if step.result
        ]

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> Iterator[Text]:
        lines: list[Text] = []
        width = options.max_width
        for result in self._results:
            if lines and lines[-1].cell_len + len(DIVIDER) + result.cell_len <= width:
                lines[-1] = Text.assemble(lines[-1], (DIVIDER, "faint"), result)
            else:
                lines.append(result)
        yield from lines
