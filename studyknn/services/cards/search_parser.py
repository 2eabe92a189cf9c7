"""Reads a search as it is typed: its terms, and the brackets and `or` that join them."""

import re
from collections import deque
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from studyknn.model.errors import UserError
from studyknn.model.notes import Deck
from studyknn.model.search import Group, Term
from studyknn.services.cards.search_terms import read_term

MOST_TERMS = 50
DEEPEST_BRACKETS = 10

# A minus before a digit is a number's sign.
_MINUS = re.compile(r"-(?=[^\s\d.)])")
_QUOTED = re.compile(r'(?P<field>[a-zA-Z-]+:)?"(?P<text>(?:\\.|[^"])*)"?', re.DOTALL)
_WORD = re.compile(r"\S+")
_BRACKET = re.compile(r"\\.|[()\[\]]")
_ENDS_A_GROUP = re.compile(r"\)*$")
_AS_TEXT = "or put the text in quotation marks"


class _Token(NamedTuple):
    kind: str  # "(", ")", "or", "and" or "term"
    text: str = ""
    negated: bool = False


def parse(typed: str, decks: Sequence[Deck]) -> Group:
    """Terms side by side must all hold, and that binds more tightly than `or`."""
    tokens: deque[_Token] = deque()
    terms = 0
    for token in _Reader(typed.encode(errors="replace").decode()).tokens():
        tokens.append(token)
        terms += token.kind == "term"
        if terms > MOST_TERMS or len(tokens) > MOST_TERMS * DEEPEST_BRACKETS:
            raise UserError(f"A search takes at most {MOST_TERMS} terms; use fewer.")
    query = _group(tokens, decks, depth=0)
    if tokens:
        raise UserError(f'The search has a ")" that closes nothing; remove it, {_AS_TEXT}.')
    return query


def _group(tokens: deque[_Token], decks: Sequence[Deck], depth: int) -> Group:
    """Takes the tokens up to a closing bracket."""
    if depth > DEEPEST_BRACKETS:
        raise UserError(f"A search takes brackets at most {DEEPEST_BRACKETS} deep; use fewer.")
    choices: list[list[Term | Group]] = [[]]
    while tokens and tokens[0].kind != ")":
        token = tokens.popleft()
        if token.kind == "term":
            choices[-1].append(read_term(token.text, decks)._replace(negated=token.negated))
        elif token.kind == "(":
            inner = _group(tokens, decks, depth + 1)
            if not tokens:
                raise UserError(f'The search has a "(" that is not closed; add ")", {_AS_TEXT}.')
            if inner.choices == [[]]:
                raise UserError(f"The search has empty brackets; remove them, {_AS_TEXT}.")
            tokens.popleft()
            choices[-1].append(inner._replace(negated=token.negated))
        elif not choices[-1] or not tokens or tokens[0].kind not in ("term", "("):
            raise UserError(
                f"The search needs a term on each side of {token.kind}; "
                f'to find the word, write "{token.kind}" in quotation marks.'
            )
        elif token.kind == "or":
            choices.append([])
    return Group(choices)


class _Reader:
    """Tells brackets that group from those of `f(x, y)`, `(a-b)^2` and `[0,1)`, which are text."""

    def __init__(self, typed: str) -> None:
        self._typed = typed
        self._open_in_text = 0

    def tokens(self) -> Iterator[_Token]:
        at = 0
        while word := _WORD.search(self._typed, at):
            negated = bool(_MINUS.match(word[0]))
            at, rest = word.start() + negated, word[0][negated:]
            if quoted := _QUOTED.match(self._typed, at):
                yield _Token("term", (quoted["field"] or "") + quoted["text"], negated)
                at = quoted.end()
            elif _opens_a_group(rest):
                yield _Token("(", negated=negated)
                at += 1
            elif text := self._up_to_a_closing_bracket(rest):
                is_joint = text.lower() in ("or", "and") and not negated
                yield _Token(text.lower() if is_joint else "term", text, negated)
                at += len(text)
            else:
                yield _Token(")")
                at += 1

    def _up_to_a_closing_bracket(self, word: str) -> str:
        for found in _BRACKET.finditer(word):
            if found[0] in ("(", "["):
                self._open_in_text += 1
            elif found[0] in (")", "]") and self._open_in_text:
                self._open_in_text -= 1
            elif found[0] == ")":
                return word[: found.start()]
        return word


def _opens_a_group(word: str) -> bool:
    if not word.startswith("(") or word.startswith("()"):
        return False
    depth = 0
    for found in _BRACKET.finditer(word):
        if found[0] in ("(", "["):
            depth += 1
        elif found[0] in (")", "]"):
            depth -= 1
        if depth == 0:
            return found[0] == ")" and bool(_ENDS_A_GROUP.match(word, found.end()))
    return True
