"""Unicode's small letters and accents."""

import re
import unicodedata
from xml.etree.ElementTree import Element

from studyknn.markup.spans import MARK_END, MARK_START
from studyknn.markup.typeset.parsing import MARKED, Refused

# A capital is here only if its small form cannot be taken for the lower-case letter.
RAISED = dict(
    zip(
        "0123456789+−=()abcdefghijklmnoprstuvwxyzABDEGHLMNRT⊤𝖳⊺′″‴*†",
        "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁼⁽⁾ᵃᵇᶜᵈᵉᶠᵍʰⁱʲᵏˡᵐⁿᵒᵖʳˢᵗᵘᵛʷˣʸᶻᴬᴮᴰᴱᴳᴴᴸᴹᴺᴿᵀᵀᵀᵀ′″‴*†",
        strict=True,
    )
)
LOWERED = dict(
    zip("0123456789+−=()aehijklmnoprstuvx,", "₀₁₂₃₄₅₆₇₈₉₊₋₌₍₎ₐₑₕᵢⱼₖₗₘₙₒₚᵣₛₜᵤᵥₓ,", strict=True)
)
# By the parser's sign: the name for one over several letters, and the accent for one letter.
_OVER = {
    "ˆ": ("hat", "\u0302"), "\u0302": ("hat", "\u0302"), "¯": ("bar", "\u0304"),
    "\u0332": ("bar", "\u0304"), "˜": ("tilde", "\u0303"), "~": ("tilde", "\u0303"),
    "˙": ("dot", "\u0307"), "¨": ("ddot", "\u0308"), "\u20d7": ("vec", "\u20d7"),
    "→": ("vec", "\u20d7"), "ˇ": ("check", "\u030c"), "˘": ("breve", "\u0306"),
    "´": ("acute", "\u0301"), "`": ("grave", "\u0300"), "˚": ("ring", "\u030a"),
    "⏞": ("overbrace", ""),
}  # fmt: skip
_UNDER = {"\u0332": ("underline", "\u0332"), "⏟": ("underbrace", "")}
_NO_MARKS = str.maketrans("", "", MARK_START + MARK_END)


def unmarked(text: str) -> str:
    return text.translate(_NO_MARKS)


def marked(text: str, node: Element) -> str:
    """Between the marks, if the node is in the deletion being asked."""
    return MARK_START + unmarked(text) + MARK_END if text and node.get(MARKED) else text


def is_one_sign(text: str) -> bool:
    return sum(not unicodedata.combining(each) for each in unmarked(text)) == 1


def small(text: str, alphabet: dict[str, str]) -> str | None:
    """None unless every sign has a small form."""
    plain = unmarked(text)
    if plain == "∘" and alphabet is RAISED:
        return text.replace("∘", "°")
    if any(each not in alphabet for each in plain) or re.search("^,|,$", plain):
        return None
    return "".join(alphabet.get(each, each) for each in text)


def accent(node: Element) -> tuple[str, str]:
    """The name and the combining character of the accent on this node."""
    known = _OVER if node.tag == "mover" else _UNDER
    if node[1].text not in known:
        raise Refused("an unknown accent")
    return known[node[1].text]


def with_accent(text: str, node: Element) -> str | None:
    """None if the accent would sit on only one sign of several."""
    _, combining = accent(node)
    if not text and node[1].text == "˜":
        return "~"  # how LaTeX's users write a tilde alone
    if not combining or not is_one_sign(text):
        return None
    return marked(unicodedata.normalize("NFC", unmarked(text) + combining), node[0])
