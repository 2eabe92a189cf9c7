"""Reads one term of a search, and names what it does not know."""

import re
from collections.abc import Sequence
from fnmatch import fnmatchcase

from studyknn.model.errors import UserError
from studyknn.model.notes import Deck
from studyknn.model.search import WILDCARD, Term, as_glob, folded
from studyknn.wording import listed, one_line

FIELDS = ("deck", "tag", "is", "added", "front", "back")
STATES = ("due", "new", "learning", "review", "suspended", "buried", "leech", "skill", "deleted")
_MOST_DAYS = 36_500

_BY_STATE = "use is:due, is:new, is:review or is:leech"
_BY_TEXT = "use deck:, tag: or words of the card"
# Anki's searches that have no counterpart, each with the nearest thing.
_INSTEAD = {
    "prop": f"{_BY_STATE}, and sort by due date or lapses",
    "flag": "a flag from Anki is a tag, so use tag:flag-red or tag:flag-*",
    **dict.fromkeys(("rated", "introduced", "resched"), f"{_BY_STATE}, or is:learning"),
    "edited": "use added:7 for the cards of the last seven days",
    "re": "use * for any text, and or between choices",
    "w": "use the word alone, which matches inside longer ones too",
    "nc": "use the word alone, which matches whatever its accents",
    **dict.fromkeys(("note", "card", "preset", "dupe", "has-cd", "sc"), _BY_TEXT),
    **dict.fromkeys(("nid", "cid", "mid", "did"), _BY_TEXT),
}

# Not `std::vector`, `http://x` or "note: this".
_NAMED = re.compile(r"([a-z][a-z_-]+|w):(?![:\s]|//)(.*)", re.IGNORECASE | re.DOTALL)
# Two stars are a power, since one already matches anything.
_SPECIAL = re.compile(r'\\([\\*":()_-])|(\*{2,})|\*')


def read_term(typed: str, decks: Sequence[Deck]) -> Term:
    """One that is still being typed, such as `deck:`, holds for all."""
    typed = typed.replace(WILDCARD, "\ufffd")
    named = _NAMED.fullmatch(typed)
    field, value = (named[1].lower(), named[2]) if named else ("", typed)
    if field in _INSTEAD and value:
        raise _unknown(typed, _INSTEAD[field])
    if field not in FIELDS:
        return Term("", _pattern(typed), looks_like_a_field=bool(field and value))
    if not value.strip():
        return Term("", "")
    if field == "is":
        return Term(field, _state(value))
    if field == "added":
        return Term(field, _days(value))
    pattern = _pattern(value)
    return Term(field, pattern, deck_ids=_decks_named(pattern, decks) if field == "deck" else ())


def unknown_field(term: Term) -> UserError:
    fields = listed([f"{each}:" for each in FIELDS], "or")
    return UserError(
        f"{_shown(term.value.partition(':')[0])}: is not a search, and no card has the text "
        f"{_shown(term.value)}; use {fields}, or words alone."
    )


def why_none(term: Term) -> str:
    """What is likely to have been meant, for a term of a search that found nothing."""
    value = _shown(term.value)
    if term.field == "deck" and not term.deck_ids:
        return f"No deck is called {value}."
    if term.field in ("front", "back") and WILDCARD not in term.value:
        wider = f'"{term.field}:*{value}*"' if " " in value else f"{term.field}:*{value}*"
        return f"{term.field}: matches a whole side; {wider} matches any part of it."
    return ""


def _unknown(typed: str, instead: str) -> UserError:
    as_text = _shown(typed).replace(":", "\\:", 1)
    return UserError(f"{_shown(typed)} is not a search here; {instead}. For text, write {as_text}")


def _shown(text: str) -> str:
    return one_line(text.replace(WILDCARD, "*"))[:60]


def _pattern(typed: str) -> str:
    return _SPECIAL.sub(lambda found: found[1] or found[2] or WILDCARD, typed)


def _state(typed: str) -> str:
    for state in STATES:
        if state.startswith(typed.lower()):
            return state
    raise UserError(f"is:{_shown(typed)} is not known; use is:{listed(STATES, 'or')}.")


def _days(typed: str) -> str:
    if not re.fullmatch("[0-9]{1,9}", typed):
        raise UserError(
            f"added:{_shown(typed)} is not a number of days; use added:1 for today, "
            "or added:7 for the last week."
        )
    return str(min(max(int(typed), 1), _MOST_DAYS))


def _decks_named(pattern: str, decks: Sequence[Deck]) -> tuple[int, ...]:
    """The decks with that name or last part, else those that start so, with all inside them."""

    def matching(glob: str) -> list[Deck]:
        return [
            deck
            for deck in decks
            if any(fnmatchcase(folded(name), glob) for name in (deck.name, deck.path[-1]))
        ]

    chosen = matching(as_glob(pattern)) or matching(as_glob(pattern) + "*")
    names = {deck.name for deck in chosen}
    return tuple(deck.id for deck in decks if not names.isdisjoint(deck.lineage))
