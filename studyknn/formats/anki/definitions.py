"""Whole note types, in the form that schema 11 gives them, from a collection of either schema."""

import json
import sqlite3
from typing import Any

from studyknn.formats.anki import protobuf

Definition = dict[str, Any]

# By the number of each field in schema 18: its name in schema 11, and its value if it is left out.
_Names = dict[int, tuple[str, str | int | None]]
_OF_TYPE: _Names = {
    1: ("type", 0), 2: ("sortf", 0), 3: ("css", ""), 4: ("did", None), 5: ("latexPre", ""),
    6: ("latexPost", ""), 7: ("latexsvg", False), 9: ("originalStockKind", 0),
    10: ("originalId", None),
}  # fmt: skip
_OF_FIELD: _Names = {
    1: ("sticky", False), 2: ("rtl", False), 3: ("font", ""), 4: ("size", 0),
    5: ("description", ""), 6: ("plainText", False), 7: ("collapsed", False),
    8: ("excludeFromSearch", False), 9: ("id", None), 10: ("tag", None),
    11: ("preventDeletion", False),
}  # fmt: skip
_OF_TEMPLATE: _Names = {
    1: ("qfmt", ""), 2: ("afmt", ""), 3: ("bqfmt", ""), 4: ("bafmt", ""), 5: ("did", None),
    6: ("bfont", ""), 7: ("bsize", 0), 8: ("id", None),
}  # fmt: skip
_REQUIREMENT, _OTHER = 8, 255  # the second holds JSON, such as an add-on's settings


def load(database: sqlite3.Connection, *, modern: bool) -> dict[int, Definition]:
    """By id. `usn` is cleared, as it only counts the syncs of one collection."""
    if not modern:
        (models,) = database.execute("SELECT models FROM col").fetchone()
        return {
            int(key): each | {"id": int(key), "usn": 0} for key, each in json.loads(models).items()
        }
    found: dict[int, Definition] = {}
    for key, name, modified, config in database.execute(
        "SELECT id, name, mtime_secs, config FROM notetypes"
    ):
        found[key] = _settings(config, _OF_TYPE) | {
            "id": key,
            "name": name,
            "mod": modified,
            "usn": 0,
            "req": list(map(_requirement, protobuf.messages(config, _REQUIREMENT))),
            "flds": [],
            "tmpls": [],
        }
    for table, part, names in (("fields", "flds", _OF_FIELD), ("templates", "tmpls", _OF_TEMPLATE)):
        query = f"SELECT ntid, ord, name, config FROM {table} ORDER BY ntid, ord"
        for key, ordinal, name, config in database.execute(query):
            if key in found:
                found[key][part].append(_settings(config, names) | {"name": name, "ord": ordinal})
    return found


def _settings(config: bytes, names: _Names) -> dict[str, Any]:
    given = dict(protobuf.fields(config))
    settings: dict[str, Any] = json.loads(protobuf.text(config, _OTHER) or "{}")
    for number, (name, default) in names.items():
        value = given.get(number)
        if isinstance(value, bytes):
            settings[name] = value.decode()
        elif value is None:
            settings[name] = default
        else:
            settings[name] = bool(value) if default is False else value
    return settings


def _requirement(message: bytes) -> list[Any]:
    """The fields that a template needs filled, which only old versions of Anki read."""
    kind = ("none", "any", "all")[protobuf.number(message, 2) or 0]
    ordinals = [
        each for packed in protobuf.messages(message, 3) for each in protobuf.unpack(packed)
    ]
    return [protobuf.number(message, 1) or 0, kind, ordinals]
