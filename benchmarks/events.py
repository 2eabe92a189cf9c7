"""Input events as a terminal's driver makes them, to send to an app without waiting."""

from textual import events
from textual.keys import _character_to_key

_PRINTABLE = {_character_to_key(chr(code)): chr(code) for code in range(32, 127)}


def key_event(key):
    """From a character, or from Textual's name for a key."""
    if len(key) == 1:
        return events.Key(_character_to_key(key), key)
    return events.Key(key, _PRINTABLE.get(key))


def mouse_event(kind, x, y, button=1):
    return kind(None, x, y, 0, 0, button, False, False, False, x, y)
