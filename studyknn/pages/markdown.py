"""Text that is to stay text in a Markdown document."""

import re

from studyknn.wording import printable


def escaped(text: str) -> str:
    return re.sub(r"[\\`*_<>\[\]|#&]", r"\\\g<0>", printable(text))
