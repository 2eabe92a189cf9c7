"""A whole card as the shell prints it."""

from rich.console import Console, Group
from rich.rule import Rule
from rich.segment import Segment, SegmentLines
from rich.text import Text

from studyknn.model.cards import Card
from studyknn.model.notes import deck_title
from studyknn.tui.render.preview import whole_card
from studyknn.wording import one_line


def printed_lines(console: Console, card: Card) -> SegmentLines:
    """Under a heading, with a blank line after it. In a file, no line ends in padding."""
    place = one_line(" · ".join([str(card.id), deck_title(card.deck), *card.content.tags]))
    heading = Rule(Text(place, "heading"), characters="━", style="accent", align="left")
    whole = Group(heading, *whole_card(card.content, card.ordinal), Text())
    lines = console.render_lines(whole, pad=False)
    return SegmentLines(lines if console.is_terminal else map(_trimmed, lines), new_lines=True)


def _trimmed(line: list[Segment]) -> list[Segment]:
    text = "".join(segment.text for segment in line)
    blanks = len(text) - len(text.rstrip(" "))
    return Segment.adjust_line_length(line, Segment.get_line_length(line) - blanks)
