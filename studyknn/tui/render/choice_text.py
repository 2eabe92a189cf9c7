"""A choice question as Rich content: being asked, marked, and as its card holds it."""

from collections.abc import Iterator, Sequence

from rich.console import Console, ConsoleOptions, Group, RenderableType
from rich.rule import Rule
from rich.segment import Segment
from rich.style import Style
from rich.styled import Styled
from rich.table import Table
from rich.text import Text

from studyknn.markup import options
from studyknn.markup.options import Option
from studyknn.model.notes import Content
from studyknn.questions.choice import ChoiceQuestion, Picked, instruction, written
from studyknn.tui.render import card_text
from studyknn.wording import printable

NONE_LETTER = "N"


def letters(question: ChoiceQuestion) -> str:
    """One for each row. A select-all ends in a row for none, so that a blank is no answer."""
    return question.letters if question.single else question.letters + NONE_LETTER


def click_action(row: int) -> str:
    return f"pick({row})"


def heading(question: ChoiceQuestion) -> list[RenderableType]:
    return [*_text(question.text, "bold"), Text(question.instruction, "accent")]


def asking(question: ChoiceQuestion, picked: Picked | None, cursor: int | None) -> RenderableType:
    """A click on a row runs its `click_action` on the widget that shows it."""
    texts = [option.text for option in question.options]
    ticked = [at in (picked or ()) for at in range(len(texts))]
    if not question.single:
        texts.append("None of these")
        ticked.append(picked == frozenset())
    empty, full = ("( )", "(•)") if question.single else ("[ ]", "[x]")
    rows: list[RenderableType] = []
    for at, letter in enumerate(letters(question)):
        margin = Text.assemble(
            ("› " if at == cursor else "  ", "key"),
            (f"{letter} ", "key"),
            (full, "accent.bold") if ticked[at] else (empty, "muted"),
        )
        row = _row(margin, _text(texts[at], "accent" if ticked[at] else "", labelled=True))
        if at == cursor:
            row = Styled(row, "listing")
        rows.append(Styled(row, Style(meta={"@click": click_action(at)})))
    return _Spaced(rows, gap_above=True)


def verdict(question: ChoiceQuestion, picked: Picked | None) -> list[RenderableType]:
    """The question and how it went. `picked` is None if it was not answered."""
    answer = f"The answer is {written(question.right)}."
    if picked == question.right:
        line = Text.assemble(("Right. ", "good.bold"), answer)
    elif picked is None:
        line = Text.assemble(("Not answered. ", "hard.bold"), answer)
    else:
        line = Text.assemble((f"You picked {written(picked)}. ", "bad.bold"), answer)
    return [*_text(question.text, "bold"), line, Rule(style="faint")]


def marked(question: ChoiceQuestion, picked: Picked | None) -> list[RenderableType]:
    """Each option: whether it was picked, whether it is right, and why."""
    chosen, rows = picked or frozenset(), []
    for at, option in enumerate(question.options):
        if at in chosen:
            what = Text("picked", "good" if option.right else "bad.bold")
        elif option.right:
            what = Text("answer" if question.single else "missed", "hard.bold")
        else:
            what = Text("      ")
        sign = _sign(option, "bad.bold" if at in chosen else "muted")
        margin = Text.assemble(what, (f" {question.letters[at]} ", "key"), sign)
        rows.append(_row(margin, _with_reason(option)))

    def urgency(at: int) -> tuple[bool, bool]:
        return (at in chosen) != (at in question.right), at in chosen

    errors_first = sorted(range(len(rows)), key=urgency, reverse=True)
    return [_Spaced(rows, [rows[at] for at in errors_first]), *_note(question.note)]


def whole_card(content: Content) -> list[RenderableType]:
    """Every option in the card's own order, for a preview."""
    question = _text(content.front, "bold")
    try:
        card = options.parse(content.back)
    except options.OptionsError:
        return [*question, Rule(style="faint"), *_text(content.back)]
    about = instruction(card.single)
    if card.show < len(card.options):
        about += f" Shows {card.show} of {len(card.options)}."
    shown = [*question, Text(about, "accent"), Rule(style="faint")]
    if not card.has_right:
        shown.append(Text(options.NONE_IS_RIGHT, "hard"))
    shown += [_row(_sign(option, "bad"), _with_reason(option)) for option in card.options]
    return [*shown, *_note(card.note)]


def _text(text: str, style: str = "", *, labelled: bool = False) -> list[RenderableType]:
    return card_text.blocks(printable(text), style, labelled=labelled)


def _sign(option: Option, style_if_wrong: str) -> Text:
    return Text("✓", "good.bold") if option.right else Text("✗", style_if_wrong)


def _with_reason(option: Option) -> list[RenderableType]:
    reason = [Styled(block, "italic") for block in _text(option.reason, "muted")]
    # Italic tells the two apart where there is no colour.
    return [*_text(option.text, labelled=True), *reason]


def _note(note: str) -> list[RenderableType]:
    return [Text(), *_text(note)] if note else []


def _row(margin: Text, blocks: list[RenderableType]) -> RenderableType:
    row = Table.grid(expand=True)
    row.add_column(width=margin.cell_len + 1, no_wrap=True)
    row.add_column(ratio=1, overflow="fold")
    row.add_row(margin, Group(*blocks))
    return row


class _Spaced:
    """Rows with as much space between them as there is room for."""

    def __init__(
        self,
        rows: Sequence[RenderableType],
        if_too_long: Sequence[RenderableType] = (),
        *,
        gap_above: bool = False,
    ) -> None:
        """`if_too_long` is the same rows in the order to use where some will be out of view."""
        self._rows, self._if_too_long = rows, if_too_long or rows
        self._gap_above = gap_above

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> Iterator[Segment]:
        drawn = {id(row): console.render_lines(row, options) for row in self._rows}
        spare = options.max_height - sum(map(len, drawn.values()))
        if self._gap_above and spare > 0:
            spare -= 1
            yield Segment.line()
        for at, row in enumerate(self._rows if spare >= 0 else self._if_too_long):
            if at > 0 and spare >= len(drawn) - 1:
                yield Segment.line()
            for line in drawn[id(row)]:
                yield from line
                yield Segment.line()
