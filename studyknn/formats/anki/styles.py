"""The little of CSS that decides which words show, and how they are laid out."""

import re
from collections import defaultdict
from contextlib import suppress
from functools import lru_cache
from typing import NamedTuple

from selectolax.lexbor import LexborHTMLParser, SelectolaxError

MAX_RULES = 1000

Style = dict[str, str]

_NOTHING = re.compile(r"0*\.?0+[a-z%]*")
_CLEAR = re.compile(r"transparent|\w+\((?:(?:[^,]*,){3}|[^/]*/) *0*\.?0+%? *\)|#(?:...0|......00)")
# For each property, the values that matter. A rule with any other can only overrule one of those.
_TELLING = {
    "display": re.compile("none"),
    "opacity": _NOTHING,
    "visibility": re.compile("hidden|collapse"),
    "font-size": _NOTHING,
    "color": _CLEAR,
    "white-space": re.compile("pre.*|break-spaces"),
    "text-decoration": re.compile(".*(?:overline|line-through).*"),
    "list-style-type": re.compile("(?:lower|upper)-.*"),
}
_OF_THE_WHOLE = ("display", "opacity")
_OF_THE_TEXT = ("visibility", "font-size", "color")  # inherited, and a child may show again

_COMMENT = re.compile(r"/\*.*?(?:\*/|\Z)", re.DOTALL)
_OTHER_SCREENS = re.compile(r"@(?!media|supports|layer)|print|max-|prefers-|portrait|\bnot\b")


class Rule(NamedTuple):
    weight: tuple[bool, int, int, int]  # whether it is important, and how specific
    selector: str
    name: str
    value: str


Sheet = tuple[Rule, ...]


@lru_cache(maxsize=256)
def sheet(css: str) -> Sheet:
    """The rules that matter on a desktop, in their order. For most note types there are none."""
    rules, heads = [], []
    for text, sign in re.findall(r"([^{}]*+)([{}]|\Z)", _COMMENT.sub("", css)):
        if sign == "{":
            heads.append(text.rpartition(";")[2].strip())
        elif sign and heads:
            head = heads.pop()
            applies = all(each[:1] == "@" and not _OTHER_SCREENS.search(each) for each in heads[:9])
            if applies and not head.startswith("@"):
                rules += _rules(head, text)
    telling = {rule.name for rule in rules if _tells(rule.name, rule.value)}
    return tuple(rule for rule in rules if rule.name in telling)[:MAX_RULES]


def _rules(selectors: str, declarations: str) -> list[Rule]:
    return [
        Rule((important, *_specificity(selector)), selector.strip(), name, value)
        for name, (value, important) in _declared(declarations).items()
        for selector in re.findall(r"(?:\([^()]*+\)|[^,])+", selectors)[:MAX_RULES]
    ]


def _specificity(selector: str) -> tuple[int, int, int]:
    classes = re.findall(r"[.\[]|:(?!not|is|has)", selector)
    return selector.count("#"), len(classes), len(re.findall(r"(?<![^\s>+~(])[a-zA-Z]", selector))


def _declared(declarations: str) -> dict[str, tuple[str, bool]]:
    found = {}
    for declaration in declarations.lower().split(";"):
        name, _, value = map(str.strip, declaration.partition(":"))
        value, important, _ = value.partition("!")
        if name in _TELLING and value.strip() not in ("", "inherit"):
            found[name] = value.strip(), bool(important)
    if "animation" in declarations:  # it fades in
        found.pop("opacity", None)
    if "background-clip" in declarations:  # its letters are cut from the background
        found.pop("color", None)
    return found


def of_elements(document: LexborHTMLParser, rules: Sheet) -> dict[int, dict[str, Rule]]:
    """The rule that wins each property, by an element's `mem_id`."""
    found: dict[int, dict[str, Rule]] = defaultdict(dict)
    for rule in sorted(rules, key=lambda rule: rule.weight):
        with suppress(SelectolaxError):  # a browser passes over what it cannot read, too
            for node in document.css(rule.selector):
                found[node.mem_id][rule.name] = rule
    return found


def style(inline: str, rules: dict[str, Rule]) -> Style:
    """An element's own, from its `style` attribute and its winning rules."""
    values = {name: rule.value for name, rule in rules.items()}
    for name, (value, important) in _declared(inline).items():
        if important or name not in rules or not rules[name].weight[0]:
            values[name] = value
    return values


def hides_all(own: Style) -> bool:
    return any(_tells(name, own.get(name, "")) for name in _OF_THE_WHOLE)


def hides_text(inherited: Style) -> bool:
    return any(_tells(name, inherited.get(name, "")) for name in _OF_THE_TEXT)


def without_hiding(rules: Sheet) -> Sheet:
    return tuple(rule for rule in rules if rule.name not in _OF_THE_WHOLE + _OF_THE_TEXT)


def _tells(name: str, value: str) -> bool:
    return bool(_TELLING[name].fullmatch(value))
