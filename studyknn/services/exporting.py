"""Everything that can be exported, and the formats that each can take."""

from pathlib import Path

from studyknn.services import export_tables
from studyknn.services.collection import Collection
from studyknn.services.files import choose_format
from studyknn.services.progress import Scope

_TABLES = {
    "by-day": export_tables.by_day,
    "by-deck": export_tables.by_deck,
    "reviews": export_tables.reviews,
    "cards": export_tables.cards,
}
FORMATS = dict.fromkeys(_TABLES, ("csv", "json"))


def export(
    collection: Collection, what: str, scope: Scope, asked_format: str | None, target: Path | None
) -> list[str]:
    """Write to the file, or to standard output. Returns what the user should be told."""
    file_format = choose_format(asked_format, target, FORMATS[what])
    export_tables.write(_TABLES[what](collection, scope), file_format, target)
    return [f"Wrote {target}."] if target else []
