"""Finding cards."""

import json
import re
from typing import Any

from sqlalchemy import ColumnElement, Connection, and_, func, or_, select, true

from studyknn.model.cards import State
from studyknn.model.days import Moment
from studyknn.model.search import Query, Sort, Term, folded
from studyknn.storage.bulk import among, stream
from studyknn.storage.tables import cards, decks, notes, searchable

_ORDERS: dict[Sort, list[Any]] = {
    Sort.ADDED: [],
    Sort.DUE: [
        cards.c.state == State.NEW,
        func.coalesce(cards.c.due_day, 0),
        cards.c.due_at,
        cards.c.position,
    ],
    Sort.QUESTION: [
        select(searchable.c.text)
        .where(searchable.c.note_id == cards.c.note_id)
        .correlate(cards)
        .scalar_subquery()
    ],
    Sort.DECK: [
        select(decks.c.name).where(decks.c.id == cards.c.deck_id).scalar_subquery(),
        cards.c.position,
    ],
    Sort.LAPSES: [cards.c.lapses.desc(), cards.c.difficulty.desc()],
}


def card_ids(
    connection: Connection, query: Query, sort: Sort, now: Moment, leech_lapses: int
) -> list[int]:
    def state(name: str) -> ColumnElement[bool]:
        in_steps = cards.c.state.in_([State.LEARNING, State.RELEARNING])
        due = or_(
            and_(cards.c.state == State.REVIEW, cards.c.due_day <= now.day),
            and_(in_steps, cards.c.due_at < now.day_ends_at),
        )
        return {
            "due": and_(due, ~cards.c.suspended, cards.c.buried_on.is_distinct_from(now.day)),
            "new": cards.c.state == State.NEW,
            "learning": in_steps,
            "review": cards.c.state == State.REVIEW,
            "suspended": cards.c.suspended == true(),
            "buried": cards.c.buried_on.is_not_distinct_from(now.day),
            "leech": cards.c.lapses >= leech_lapses,
            "skill": cards.c.computed == true(),
            "deleted": cards.c.note_id.in_(select(notes.c.id).where(notes.c.deleted)),
        }[name]

    def signed(term: Term, condition: ColumnElement[bool]) -> ColumnElement[bool]:
        return ~condition if term.negated else condition

    on_cards = [signed(term, state(term.value)) for term in query if term.field == "is"]
    on_cards += [
        signed(term, among(cards.c.deck_id, term.deck_ids))
        for term in query
        if term.field == "deck"
    ]
    if Term("is", "deleted") not in query:
        on_cards.append(~cards.c.removed)
    on_text = [signed(term, _holds(folded(term.value))) for term in query if not term.field]
    on_text += [signed(term, _tagged(folded(term.value))) for term in query if term.field == "tag"]
    chosen = select(cards.c.id).where(*on_cards)
    if on_text:  # "+ 0" makes SQLite read the texts first, straight through
        chosen = chosen.where(cards.c.note_id == searchable.c.note_id + 0, *on_text)
    if _ORDERS[sort]:
        return [row[0] for row in stream(connection, chosen.order_by(*_ORDERS[sort], cards.c.id))]
    # One JSON value is far quicker to fetch than a row for each of many cards.
    ids = connection.execute(
        chosen.with_only_columns(func.json_group_array(cards.c.id))
    ).scalar_one()
    return sorted(json.loads(ids))


def _holds(text: str) -> ColumnElement[bool]:
    """By GLOB, which SQLite scans several times as fast as `instr` or LIKE."""
    literal = re.sub(r"[*?\[]", r"[\g<0>]", text.replace("\0", "\ufffd")[:5000])
    return searchable.c.text.bool_op("GLOB")(f"*{literal}*")


def _tagged(tag: str) -> ColumnElement[bool]:
    """The tag or one nested in it; with a closing *, any that starts so."""
    tags = searchable.c.tags
    if tag.endswith("*"):
        return and_(func.instr(tags, f" {tag[:-1]}") > 0, tags != "")
    return or_(func.instr(tags, f" {tag} ") > 0, func.instr(tags, f" {tag}::") > 0)
