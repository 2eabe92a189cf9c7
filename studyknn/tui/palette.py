"""The command palette."""

from textual.binding import Binding
from textual.command import CommandPalette

from studyknn.tui.guard import Guarded


class Palette(Guarded, CommandPalette):
    # Textual's paging fails until the list has been laid out, and this list is two pages at most.
    BINDINGS = [
        Binding("pagedown", "command_list('last')"),
        Binding("pageup", "command_list('first')"),
    ]
