"""The little of Markdown that cards have. Imported only for a card that has its signs."""

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock


def _one_line(state: StateBlock, line: int, _end: int, only_asking: bool) -> bool:
    """In place of a paragraph, which would draw the lines below it into a list or a table."""
    if only_asking:  # whether this line ends a table
        return "|" not in state.src[state.bMarks[line] : state.eMarks[line]]
    state.line = line + 1
    return True


MARKDOWN = MarkdownIt("zero").enable(["list", "table", "emphasis"])
# A table ends at whatever would end a block quote.
MARKDOWN.block.ruler.at("paragraph", _one_line, {"alt": ["blockquote"]})
