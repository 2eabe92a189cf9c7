"""Everything that can be exported, and the formats that each can take."""

from pathlib import Path

from studyknn.model.progress import Progress, no_progress, reported
from studyknn.services.collection import Collection
from studyknn.services.files import choose_format
from studyknn.services.progress.summary import Scope
from studyknn.services.transfer import export_tables
from studyknn.storage import cards as card_store
from studyknn.storage.cards import Chosen
from studyknn.wording import counted

_TABLES = {
    "by-day": export_tables.by_day,
    "by-deck": export_tables.by_deck,
    "by-card": export_tables.by_card,
    "by-kind": export_tables.by_kind,
    "reviews": export_tables.reviews,
    "cards": export_tables.cards,
}
FORMATS = dict.fromkeys(_TABLES, ("csv", "json", "html")) | {
    "reviews": ("csv", "json"),
    "cards": ("csv", "json", "markdown", "apkg"),
}


def export(
    collection: Collection,
    what: str,
    scope: Scope,
    asked_format: str | None,
    target: Path | None,
    progress: Progress = no_progress,
) -> list[str]:
    """Write to the file, or to standard output. Returns what the user should be told."""
    file_format = choose_format(asked_format, target, FORMATS[what])
    remarks: list[str] = []
    chosen = Chosen(collection.deck_ids(scope.deck), scope.card_ids)
    if file_format == "html":
        from studyknn.services.progress.report import write as write_report

        write_report(collection, scope, target)
    elif file_format in ("markdown", "apkg"):
        from studyknn.services.transfer import export_cards

        write = export_cards.as_package if file_format == "apkg" else export_cards.as_markdown
        remarks = write(collection, chosen, target, progress)
    else:
        table = _TABLES[what](collection, scope)
        rows = reported(table.rows, table.size, "Writing rows", progress)
        export_tables.write(table._replace(rows=rows), file_format, target)
    if scope.card_ids is not None:
        with collection.database.read() as connection:
            if deleted := len(scope.card_ids) - card_store.count(connection, chosen):
                remarks.append(f"Left out {counted(deleted, 'deleted card')}.")
    return [f"Wrote {target}.", *remarks] if target else remarks
