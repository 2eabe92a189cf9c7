"""Statements over very many rows."""

import json
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice
from typing import Any, cast

from sqlalchemy import ColumnElement, Connection, Executable, Table, func, select

from studyknn.model.batches import batches

_VALUES_PER_STATEMENT = 900  # under the limit of even the oldest SQLite
_STATEMENTS_PER_BATCH = 100


def insert_rows(
    connection: Connection,
    table: Table,
    columns: Sequence[str],
    rows: Iterable[Sequence[Any]],
) -> None:
    """Insert plain tuples, many to a statement: several times as fast as Core's own way."""
    names = ", ".join(table.c[name].name for name in columns)
    placeholders = f"({', '.join('?' * len(columns))})"
    width = _VALUES_PER_STATEMENT // len(columns)

    def run(groups: list[tuple[Any, ...]]) -> None:
        values = ", ".join([placeholders] * (len(groups[0]) // len(columns)))
        connection.exec_driver_sql(f"INSERT INTO {table.name} ({names}) VALUES {values}", groups)

    remaining = iter(rows)
    groups = iter(lambda: tuple(chain.from_iterable(islice(remaining, width))), ())
    for batch in batches(groups, _STATEMENTS_PER_BATCH):
        last = batch.pop()  # it may be shorter than the rest
        if batch:
            run(batch)
        run([last])


def stream(
    connection: Connection, query: Executable, values: dict[str, Any] | None = None
) -> Iterator[Any]:
    """The driver's own tuples, with no conversion of types: twice as fast for very many rows."""
    with connection.execute(query, values) as result:
        yield from cast("Iterable[Any]", result.cursor)


def among(column: ColumnElement[Any], values: Iterable[int | str]) -> ColumnElement[bool]:
    """`IN` for any number of values: they travel as one JSON parameter."""
    each = func.json_each(json.dumps(list(values))).table_valued("value")
    return column.in_(select(each.c.value))
