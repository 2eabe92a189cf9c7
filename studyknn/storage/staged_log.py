"""Past answers that a package's reader has staged in a file, on their way into the log."""

import json
import sqlite3
from collections.abc import Container, Sequence
from contextlib import closing
from pathlib import Path
from typing import Any

from sqlalchemy import Connection, select, update

from studyknn.model.batches import named_rows
from studyknn.model.cards import State
from studyknn.model.log import Event
from studyknn.model.transfer import STAGED_COLUMNS, StagedRows
from studyknn.storage.bulk import among
from studyknn.storage.connecting import explained
from studyknn.storage.tables import log
from studyknn.storage.totals import rollup

SAME_ANSWER_WITHIN = 999  # milliseconds: an export moves answers that share one

_COLUMNS = ", ".join(STAGED_COLUMNS)


def append(joined: Path, staged: Path) -> int:
    """Gather files in one, as a transaction can attach only ten. Returns the rows' shift."""
    with explained(joined), closing(sqlite3.connect(joined)) as connection, connection:
        run = connection.execute
        run("PRAGMA synchronous = OFF")
        run(f"CREATE TABLE IF NOT EXISTS staged_log ({_COLUMNS}, factor)")
        run("ATTACH ? AS added", (str(staged),))
        (shift,) = run("SELECT coalesce(max(rowid), 0) FROM main.staged_log").fetchone()
        shifted = f"SELECT rowid + ?, {_COLUMNS}, factor FROM added.staged_log"
        run(f"INSERT INTO main.staged_log (rowid, {_COLUMNS}, factor) {shifted}", (shift,))
    return shift


def attach(connection: Connection, file: Path) -> None:
    """The connection is fit for nothing else afterwards: close it."""
    connection.exec_driver_sql("ATTACH ? AS staged", (f"{file.as_uri()}?immutable=1",))
    # Rows go in in order, so a large cache, and the sorts that copy its size, only cost memory.
    connection.exec_driver_sql("PRAGMA main.cache_size = -6000")


def copy(
    connection: Connection, by_card: Sequence[tuple[int, StagedRows]], known: Container[int]
) -> None:
    """Copy each card's rows. A card that is `known` to have some gets only those it lacks."""
    wanted = [
        {"id": card_id, "first": rows.first_row, "last": rows.last_row, "known": card_id in known}
        for card_id, rows in by_card
    ]
    # The LIMIT keeps `wanted` out of the join, where its JSON would be read for every staged row.
    connection.exec_driver_sql(
        f"""
        WITH wanted AS (
            SELECT json_extract(value, '$.id') AS id, json_extract(value, '$.first') AS first,
                json_extract(value, '$.last') AS last, json_extract(value, '$.known') AS known
            FROM json_each(?) LIMIT -1
        )
        INSERT INTO log (card_id, {_COLUMNS})
        SELECT wanted.id, {_COLUMNS}
        FROM wanted CROSS JOIN staged_log ON staged_log.rowid BETWEEN first AND last
        WHERE NOT known OR NOT EXISTS (
            SELECT 1 FROM log AS own
            WHERE own.card_id = wanted.id AND own.event < {Event.IMPORTED_SCHEDULE}
                AND staged_log.at - own.at BETWEEN 0 AND {SAME_ANSWER_WITHIN}
        )
        """,
        (json.dumps(wanted),),
    )


def rows(connection: Connection, staged: StagedRows) -> Sequence[Any]:
    """A card's answers and resets."""
    query = f"SELECT * FROM staged_log WHERE rowid BETWEEN ? AND ? AND event != {Event.PRACTICE}"
    # This runs for each card, and SQLAlchemy's own work would cost more than the query.
    with closing(connection.connection.cursor()) as cursor:
        cursor.execute(query, (staged.first_row, staged.last_row))
        return list(named_rows(cursor))


def mark_first_answers(connection: Connection, card_id: int, times: Sequence[int]) -> bool:
    """Where the log took these answers for later learning steps. Returns whether it did."""
    query = select(log.c.id).where(
        log.c.card_id == card_id, among(log.c.at, times), log.c.state_before == State.LEARNING
    )
    if not (ids := connection.scalars(query).all()):
        return False
    chosen = among(log.c.id, ids)
    connection.execute(rollup(chosen), {"sign": -1})
    connection.execute(update(log).where(chosen).values(state_before=State.NEW))
    connection.execute(rollup(chosen), {"sign": 1})
    return True


def answers_after(connection: Connection, card_id: int, at: int) -> Sequence[Any]:
    """The card's answers and resets in the log itself, in order of time."""
    later = log.c.at > at + SAME_ANSWER_WITHIN, log.c.event.in_((Event.ANSWER, Event.RESET))
    query = select(log).where(log.c.card_id == card_id, *later).order_by(log.c.at)
    return connection.execute(query).all()
