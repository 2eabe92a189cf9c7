"""The cards that a note gives, and what each shows."""

from typing import NamedTuple

from studyknn.markup import cloze, directives, options
from studyknn.markup.directives import Typing
from studyknn.markup.flat import flat
from studyknn.markup.spans import MARK_END, MARK_START
from studyknn.model.notes import Content, NoteType
from studyknn.wording import one_line, printable


class Faces(NamedTuple):
    question: str
    revealed: str  # the question as it stands beside the answer: a cloze, filled in
    answer: str


def ordinals(content: Content) -> list[int]:
    if content.type is NoteType.CLOZE:
        return [number - 1 for number in cloze.numbers(content.front)]
    return [0, 1] if content.type is NoteType.REVERSED else [0]


def _sides(content: Content, ordinal: int) -> tuple[str, str, Typing | None]:
    """One card's front and back without their directives, and what is typed on it."""
    front, back = content.front, content.back
    if content.type is NoteType.CLOZE:
        front, typing = directives.typing(directives.for_card(front, ordinal + 1))
        return front, directives.for_card(back, ordinal + 1), typing
    if content.type is NoteType.TYPED:
        front, typing = directives.typing(front)
        return front, back, typing or Typing.ANSWER
    return front, back, None


def is_typed(content: Content, ordinal: int) -> bool:
    return _sides(content, ordinal)[2] is not None


def typed_rightly(typed: str, content: Content, ordinal: int = 0) -> bool:
    """Against the answer's first paragraph, or against what the card's deletions hide."""
    from studyknn.markup.typed import says_the_same

    front, back, typing = _sides(content, ordinal)
    if typing is Typing.DELETION and (hidden := cloze.hidden(front).get(ordinal + 1)):
        # Words that are hidden several times need typing only once.
        ways = (
            between.join(each)
            for each in (hidden, dict.fromkeys(hidden))
            for between in (", ", " ")
        )
        return any(says_the_same(typed, each) for each in ways)
    answer = back.split("\n\n")[0]
    return says_the_same(typed, answer, accents_count=typing is not Typing.NO_ACCENTS)


def faces(content: Content, ordinal: int, *, marked: bool = False) -> Faces:
    """With `marked`, the text is safe for a terminal and the asked deletion is bracketed."""
    front, back, _ = _sides(content, ordinal)
    if marked:
        front, back = printable(front), printable(back)
    if content.type is NoteType.REVERSED and ordinal == 1:
        return Faces(back, back, front)
    if content.type is NoteType.CHOICE:
        return Faces(front, front, _right_options(back))
    if content.type is not NoteType.CLOZE:
        return Faces(front, front, back)
    start, end = (MARK_START, MARK_END) if marked else ("", "")

    def hide(deletion: cloze.Deletion, inner: str) -> str:
        return f"{start}[{deletion.hint or '…'}]{end}" if ordinal + 1 in deletion.numbers else inner

    def show(deletion: cloze.Deletion, inner: str) -> str:
        return f"{start}{inner}{end}" if ordinal + 1 in deletion.numbers else inner

    pieces = cloze.parse(front)
    return Faces(cloze.rewrite(pieces, hide), cloze.rewrite(pieces, show), back)


def question_line(content: Content, ordinal: int) -> str:
    """The start of the question, for a list."""
    return one_line(flat(faces(content, ordinal).question[:300]))


def _right_options(back: str) -> str:
    try:
        card = options.parse(back)
    except options.OptionsError:
        return back  # while it is being written
    right = [f"✓ {option.text}" for option in card.options if option.right]
    return "\n".join(right) or options.NONE_IS_RIGHT
