"""Statements over very many rows."""

import json
from collections.abc import Iterable, Iterator, Mapping
from itertools import chain
from operator import itemgetter
from typing import Any

from sqlalchemy import ColumnElement, Connection, Executable, Table, bindparam, func, select

from studyknn.model.batches import batches, named_rows

_VALUES_PER_STATEMENT = 900  # under the limit of even the oldest SQLite


def insert_rows(
    connection: Connection,
    table: Table,
    rows: Iterable[Mapping[str, Any]],
    *,
    replace: bool = False,
) -> None:
    """Insert plain values, many rows to a statement: several times as fast as Core's own way."""
    verb = "REPLACE" if replace else "INSERT"
    for batch in batches(rows, _VALUES_PER_STATEMENT // len(table.c)):
        names = list(batch[0])
        places = ", ".join([f"({', '.join('?' * len(names))})"] * len(batch))
        connection.connection.cursor().execute(
            f"{verb} INTO {table.name} ({', '.join(names)}) VALUES {places}",
            tuple(chain.from_iterable(map(itemgetter(*names), batch))),
        )


def stream(
    connection: Connection, query: Executable, values: dict[str, Any] | None = None
) -> Iterator[Any]:
    """Named rows with no conversion of types, which is much faster when there are very many."""
    with connection.execute(query, values) as result:
        yield from named_rows(result.cursor)


def among(column: ColumnElement[Any], values: Iterable[int | str]) -> ColumnElement[bool]:
    """`IN` for any number of values: they travel as one JSON parameter."""
    return _among(column, json.dumps(list(values)))


def among_given(column: ColumnElement[Any]) -> ColumnElement[bool]:
    """The same for a query that is built once, and run many times by `stream_for`."""
    return _among(column, bindparam("given"))


def stream_for(
    connection: Connection, query: Executable, given: Iterable[int | str]
) -> Iterator[Any]:
    return stream(connection, query, {"given": json.dumps(list(given))})


def _among(column: ColumnElement[Any], values: object) -> ColumnElement[bool]:
    each = func.json_each(values).table_valued("value")
    return column.in_(select(each.c.value))
