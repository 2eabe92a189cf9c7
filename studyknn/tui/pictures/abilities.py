"""Asking the terminal what it can draw, and picking its replies out from among the keys."""

import os
import re
from collections.abc import Callable
from typing import NamedTuple

ASK_KITTY = "\x1b_Gi=1,s=1,v=1,a=q,t=d,f=24;AAAA\x1b\\"
ASK_COLOURS = "\x1b[?1;1;0S"
# Then for the terminal's features. All terminals answer that, so it marks the last reply.
ASK_CELL_SIZE = "\x1b[16t\x1b[c"

_REPLY = re.compile(
    r"""\x1b_G(?P<kitty>[^\x1b]*)\x1b\\
    | \x1b\[6;(?P<down>\d+);(?P<across>\d+)t
    | \x1b\[\?1;(?:0;(?P<colours>\d+)|[\d;]*)S
    | \x1b\[\?(?P<features>[\d;]*)c""",
    re.VERBOSE,
)
_START_OF_A_REPLY = re.compile(r"\x1b(?:_(?:G[^\x1b]*\x1b?)?|\[(?:[?6][\d;]*)?)?\Z")


class Abilities(NamedTuple):
    way: str = "blocks"
    cell: tuple[int, int] | None = None  # in pixels, across and down
    colours: int = 256


def worth_asking() -> bool:
    """A multiplexer answers for itself, and Apple's Terminal would print the question."""
    return not (
        {"TMUX", "ZELLIJ"} & os.environ.keys()
        or os.environ.get("TERM", "").startswith(("tmux", "screen", "linux"))
        or os.environ.get("TERM_PROGRAM") == "Apple_Terminal"
    )


class Replies:
    """Textual would take a reply for keys, and a digit in it would grade a card."""

    def __init__(self, tell: Callable[[Abilities], object]) -> None:
        self._tell = tell
        self._found = Abilities()
        self._held = ""

    def keys_in(self, text: str) -> str:
        """The input without replies, and without what may be the start of one."""
        text, self._held = _REPLY.sub(self._take, self._held + text), ""
        if start := _START_OF_A_REPLY.search(text):
            text, self._held = text[: start.start()], start[0]
        return text

    def keys_after_a_pause(self) -> str:
        """Escape, alone or before one sign, is a key after all if nothing follows it."""
        if len(self._held) > 2:
            return ""
        text, self._held = self._held, ""
        return text

    def _take(self, reply: re.Match[str]) -> str:
        if reply["kitty"] == "i=1;OK":
            self._found = self._found._replace(way="kitty")
        elif reply["across"] and int(reply["across"]) and int(reply["down"]):
            self._found = self._found._replace(cell=(int(reply["across"]), int(reply["down"])))
        elif reply["colours"]:
            self._found = self._found._replace(colours=min(max(2, int(reply["colours"])), 256))
        elif reply["features"] is not None:
            # Terminals that have both came to kitty's graphics later, and have only part of them.
            if "4" in reply["features"].split(";")[1:]:
                self._found = self._found._replace(way="sixel")
            self._tell(self._found)
        return ""
