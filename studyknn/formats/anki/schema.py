"""The tables and settings of a schema 11 collection, which every Anki since 2.1 can import."""

from typing import Any

from studyknn.formats.anki import spare_field
from studyknn.model.anki import Limits
from studyknn.model.notes import NoteType

TABLES = """
CREATE TABLE col (id INTEGER PRIMARY KEY, crt INT, mod INT, scm INT, ver INT, dty INT, usn INT,
    ls INT, conf TEXT, models TEXT, decks TEXT, dconf TEXT, tags TEXT);
CREATE TABLE notes (id INTEGER PRIMARY KEY, guid TEXT, mid INT, mod INT, usn INT DEFAULT 0,
    tags TEXT, flds TEXT, sfld INT, csum INT, flags INT DEFAULT 0, data TEXT DEFAULT '');
CREATE TABLE cards (id INTEGER PRIMARY KEY, nid INT, did INT, ord INT, mod INT, usn INT DEFAULT 0,
    type INT, queue INT, due INT, ivl INT, factor INT, reps INT, lapses INT, left INT,
    odue INT DEFAULT 0, odid INT DEFAULT 0, flags INT DEFAULT 0, data TEXT);
CREATE TABLE revlog (id INTEGER PRIMARY KEY, cid INT, usn INT DEFAULT 0, ease INT, ivl INT,
    lastIvl INT, factor INT, time INT, type INT);
CREATE TABLE graves (usn INT, oid INT, type INT);
"""

# Anki updates a note only if its note type's id is the same, so these must never change.
_FIRST_ID = 1_767_225_600_100
NOTE_TYPE_IDS = {
    NoteType.BASIC: _FIRST_ID,
    NoteType.SKILL: _FIRST_ID,
    NoteType.CHOICE: _FIRST_ID,
    NoteType.REVERSED: _FIRST_ID + 1,
    NoteType.TYPED: _FIRST_ID + 2,
    NoteType.CLOZE: _FIRST_ID + 3,
}

_RULE = "<hr id=answer>"
_FORWARD = ("{{Front}}", "{{FrontSide}}" + _RULE + "{{Back}}")
_TEMPLATES = {
    NoteType.BASIC: [_FORWARD],
    NoteType.REVERSED: [_FORWARD, ("{{Back}}", "{{FrontSide}}" + _RULE + "{{Front}}")],
    NoteType.TYPED: [("{{Front}}<br>{{type:Back}}", "{{Front}}" + _RULE + "{{type:Back}}")],
    NoteType.CLOZE: [("{{cloze:Front}}", "{{cloze:Front}}<br>{{Back}}")],
}
_STYLE = (
    ".card { font: 20px sans-serif; text-align: left; } img[src$='.svg'] { background: white; }"
)


def note_types() -> dict[int, dict[str, Any]]:
    field = {"sticky": False, "rtl": False, "font": "Arial", "size": 20}
    return {
        NOTE_TYPE_IDS[note_type]: {
            "id": NOTE_TYPE_IDS[note_type],
            "name": f"studyknn {note_type}",
            "type": int(note_type is NoteType.CLOZE),
            "mod": _FIRST_ID // 1000,
            "usn": 0,
            "sortf": 0,
            "did": None,
            "css": _STYLE,
            "flds": [
                {
                    "name": name,
                    "ord": at,
                    "collapsed": name == spare_field.FIELD,
                    "excludeFromSearch": name == spare_field.FIELD,
                    **field,
                }
                for at, name in enumerate(("Front", "Back", spare_field.FIELD))
            ],
            "tmpls": [
                {"name": f"Card {at + 1}", "ord": at, "qfmt": question, "afmt": answer}
                for at, (question, answer) in enumerate(templates)
            ],
        }
        for note_type, templates in _TEMPLATES.items()
    }


def deck(deck_id: int, name: str, limits: Limits) -> dict[str, Any]:
    counters = {f"{each}Today": [0, 0] for each in ("lrn", "rev", "new", "time")}
    return {
        "id": deck_id,
        "name": name,
        "mod": 0,
        "usn": 0,
        "collapsed": False,
        "desc": "",
        "dyn": 0,
        "conf": 1,
        "newLimit": limits.new_per_day,
        "reviewLimit": limits.reviews_per_day,
        **counters,
    }


PRESET = {
    "id": 1,
    "name": "Default",
    "mod": 0,
    "usn": 0,
    "maxTaken": 60,
    "autoplay": True,
    "timer": 0,
    "replayq": True,
    "dyn": False,
    "new": {
        "delays": [1, 10],
        "ints": [1, 4, 0],
        "initialFactor": 2500,
        "order": 1,
        "perDay": 20,
        "bury": True,
    },
    "rev": {
        "ease4": 1.3,
        "ivlFct": 1,
        "maxIvl": 36500,
        "perDay": 200,
        "hardFactor": 1.2,
        "bury": True,
    },
    "lapse": {"delays": [10], "leechAction": 1, "leechFails": 8, "minInt": 1, "mult": 0},
}
