"""`![[picture]]` and `[[page|text]]` as card text."""

import re

from studyknn.formats.notes.page import replaced
from studyknn.markup.spans import PICTURES, SOUNDS, VIDEOS
from studyknn.model.notes import Content

_EMBED = re.compile(r"!\[\[([^\[\]\n]+)\]\]")
# Not `x[[1]]`, `[[1, 2]]`, `[["a"]]` or `[[ -f x ]]`.
_TARGET = r"""(?<![A-Za-z0-9_\])$])#?\[\[(?![\s"'$]|[\d\s,.+-]+[\]|]|\w(?:, ?\w)+\])"""
_ANY_LINK = re.compile(_TARGET + r"([^\[\]\n]+)\]\]")
_LINK_WITH_TEXT = re.compile(_TARGET + r"([^\[\]\n|]+\|[^\[\]\n|]+)\]\]")
_BY_LABEL = re.compile(r"!\[([^\[\]\n]*)\]\[([^\[\]\n]*)\]")
_DEFINITION = re.compile(r"^ {0,3}\[([^\[\]\n]+)\]: *<?([^\s<>]+)>?(?: +\".*\")? *$", re.MULTILINE)


def with_pictures_named(text: str) -> str:
    """`![words][label]` takes the file that a line `[label]: file` gives."""
    if "][" not in text:
        return text
    files = {label.lower(): file for label, file in _DEFINITION.findall(text)}
    used = set()

    def named(parts: list[str]) -> str:
        whole, words, label = parts
        if (key := (label or words).lower()) not in files:
            return whole
        used.add(key)
        return f"![{words}]({files[key]})"

    text = replaced(_BY_LABEL, text, named)
    return _DEFINITION.sub(lambda found: "" if found[1].lower() in used else found[0], text)


def has_links(text: str) -> bool:
    """Of a form that nothing but a link has."""
    return "[[" in text and bool(_EMBED.search(text) or _LINK_WITH_TEXT.search(text))


def in_content(content: Content, *, bare_links: bool = True) -> Content:
    front, back = (as_card_text(side, bare_links=bare_links) for side in content[:2])
    return content._replace(front=front, back=back)


def as_card_text(text: str, *, bare_links: bool = True) -> str:
    """Lines stay where they are. Without `bare_links`, `[[this]]` is left as it is."""
    if "[[" not in text:
        return text
    text = replaced(_EMBED, text, lambda parts: _embedded(parts[1]))
    pattern = _ANY_LINK if bare_links else _LINK_WITH_TEXT
    return replaced(pattern, text, lambda parts: _words(parts[1]))


def _embedded(target: str) -> str:
    name = re.split(r"\\?\||#", target)[0].strip()
    if not name.lower().endswith((*PICTURES, *SOUNDS, *VIDEOS)):
        return f"(see {_words(target)})"
    for sign in "%()":
        name = name.replace(sign, f"%{ord(sign):X}")
    return f"![]({name})"


def _words(link: str) -> str:
    target, _, text = link.partition("|")
    places = (each.strip() for each in target.split("#") if not each.startswith("^"))
    return text.strip() or " › ".join(filter(None, places)) or target
