"""The names and daily limits of a collection's decks."""

import json
import sqlite3
from typing import NamedTuple

from studyknn.formats.anki import protobuf
from studyknn.model.anki import Limits
from studyknn.model.notes import clean_deck_name

_DEFAULT_PRESET = 1
_HIGHEST_LIMIT = 9999


class AnkiDeck(NamedTuple):
    name: str
    limits: Limits


class _Listed(NamedTuple):
    name: str
    preset: int | None  # a filtered deck has none
    own: Limits


def load(database: sqlite3.Connection, *, modern: bool, old_scheduler: bool) -> dict[int, AnkiDeck]:
    """By id. A limit is the deck's own, else its preset's."""
    decks, presets = _modern(database) if modern else _legacy(database)
    # What Anki starts with is nobody's choice, and must not overrule the user's settings here.
    stock = Limits(20, 100 if old_scheduler else 200)
    given = zip(presets.get(_DEFAULT_PRESET, Limits()), stock, strict=True)
    presets[_DEFAULT_PRESET] = Limits(*(None if each == usual else each for each, usual in given))
    found = {}
    for key, deck in decks.items():
        pairs = zip(deck.own, presets.get(deck.preset or 0, Limits()), strict=True)
        limits = Limits(*(_sound(shared if own is None else own) for own, shared in pairs))
        found[key] = AnkiDeck(clean_deck_name(deck.name) or "Default", limits)
    return found


def _sound(limit: object) -> int | None:
    return min(max(int(limit), 0), _HIGHEST_LIMIT) if isinstance(limit, int | float) else None


def _modern(database: sqlite3.Connection) -> tuple[dict[int, _Listed], dict[int, Limits]]:
    decks = {}
    for key, name, kind in database.execute("SELECT id, name, kind FROM decks"):
        normal = b"".join(protobuf.messages(kind, 1))
        own = Limits(protobuf.number(normal, 7), protobuf.number(normal, 6))
        decks[key] = _Listed(name.replace("\x1f", "::"), protobuf.number(normal, 1), own)
    presets = {
        key: Limits(protobuf.number(config, 9) or 0, protobuf.number(config, 10) or 0)
        for key, config in database.execute("SELECT id, config FROM deck_config")
    }
    return decks, presets


def _legacy(database: sqlite3.Connection) -> tuple[dict[int, _Listed], dict[int, Limits]]:
    listed, configured = database.execute("SELECT decks, dconf FROM col").fetchone()
    decks = {
        int(key): _Listed(
            each["name"],
            int(each.get("conf") or 0),
            Limits(each.get("newLimit"), each.get("reviewLimit")),
        )
        for key, each in json.loads(listed).items()
    }
    presets = {
        int(key): Limits(*(each.get(part, {}).get("perDay") for part in ("new", "rev")))
        for key, each in json.loads(configured or "{}").items()
    }
    return decks, presets
