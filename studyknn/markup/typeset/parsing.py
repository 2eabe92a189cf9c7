"""LaTeX as a tree of MathML. What the parser does not know is refused."""

import re
from html.entities import html5
from xml.etree.ElementTree import Element, ParseError, fromstring

from math_core import LatexError, LatexToMathML

_PARSER = LatexToMathML(fancy_error=False, allow_unreliable_rendering=True)


class Refused(Exception):
    """The formula cannot be shown faithfully."""


def tree(source: str, *, display: bool) -> Element:
    try:
        written = _PARSER.convert_with_local_state(source, displaystyle=display)
        # XML knows only these four of HTML's names for characters.
        return fromstring(re.sub(r"&(?!lt;|gt;|amp;|quot;)(\w+;)", lambda m: html5[m[1]], written))
    except (LatexError, ParseError) as error:
        raise Refused from error
