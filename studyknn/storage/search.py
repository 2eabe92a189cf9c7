"""Finding cards."""

import json
from collections.abc import Callable
from typing import Any

from sqlalchemy import (
    ColumnElement,
    Connection,
    Select,
    and_,
    case,
    exists,
    func,
    or_,
    select,
    true,
)

from studyknn.model.cards import State
from studyknn.model.days import Day, Moment
from studyknn.model.due_days import DueDays
from studyknn.model.search import WILDCARD, Group, Sort, Term, as_glob, as_words_glob, folded
from studyknn.storage import exams as exam_store
from studyknn.storage.bulk import among, stream
from studyknn.storage.due import answered_after, due_day, first_future_day, ways_to_be_due
from studyknn.storage.tables import cards, decks, notes, searchable

_IN_STEPS = cards.c.state.in_([State.LEARNING, State.RELEARNING])
_DELETED = cards.c.note_id.in_(select(notes.c.id).where(notes.c.deleted))
_IN_THE_TEXT = ("", "tag", "front", "back")
_ORDERS: dict[Sort, list[Any]] = {
    Sort.ADDED: [],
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
    connection: Connection,
    query: Group,
    sort: Sort,
    now: Moment,
    leech_lapses: int,
    day_start: Callable[[Day], int],
) -> list[int]:
    def state(name: str) -> ColumnElement[bool]:
        if name == "due":
            return _is_due(connection, now)
        return {
            "new": cards.c.state == State.NEW,
            "learning": _IN_STEPS,
            "review": cards.c.state == State.REVIEW,
            "suspended": cards.c.suspended == true(),
            "buried": cards.c.buried_on.is_not_distinct_from(now.day),
            "leech": cards.c.lapses >= leech_lapses,
            "skill": cards.c.computed == true(),
            "deleted": _DELETED,
        }[name]

    def condition(part: Term | Group) -> ColumnElement[bool]:
        if isinstance(part, Group):
            holds = or_(*(and_(true(), *map(condition, choice)) for choice in part.choices))
        elif not part.value.strip():
            return true()
        elif part.field == "is":
            holds = state(part.value)
        elif part.field == "deck":
            holds = among(cards.c.deck_id, part.deck_ids)
        elif part.field == "added":
            since = day_start(max(2, now.day + 1 - int(part.value)))
            holds = cards.c.note_id.in_(select(notes.c.id).where(notes.c.added_at >= since))
        else:
            holds = _text_matches(part)
        return ~holds if part.negated else holds

    terms = list(query.terms())
    listed = ~cards.c.removed
    if any((term.field, term.value) == ("is", "deleted") for term in terms):
        listed = or_(listed, _DELETED)
    chosen = select(cards.c.id).where(listed, condition(query))
    if any(term.field in _IN_THE_TEXT and term.value.strip() for term in terms):
        # "+ 0" makes SQLite read the texts first, straight through.
        chosen = chosen.where(cards.c.note_id == searchable.c.note_id + 0)
    if sort is Sort.DUE:
        return _soonest_first(connection, chosen, exam_store.due_days(connection, now.day))
    if _ORDERS[sort]:
        return list(connection.scalars(chosen.order_by(*_ORDERS[sort], cards.c.id)).all())
    # One JSON value is far quicker to fetch than a row for each of many cards.
    ids = connection.execute(
        chosen.with_only_columns(func.json_group_array(cards.c.id))
    ).scalar_one()
    return sorted(json.loads(ids))


def any_note_holds(connection: Connection, term: Term) -> bool:
    query = select(searchable.c.note_id).where(_text_matches(term))
    return connection.scalar(query.limit(1)) is not None


def _is_due(connection: Connection, now: Moment) -> ColumnElement[bool]:
    due_days = exam_store.due_days(connection, now.day)
    ways = list(ways_to_be_due(now.day, due_days.longest, first_future_day(connection, now.day)))
    if due_days.plan and due_days.deck_ids:
        in_plan = among(cards.c.deck_id, due_days.deck_ids)
        planned = set(due_days.plan.today) - due_days.put_off
        todays = among(cards.c.id, planned), cards.c.last_day != now.day
        ways = [and_(each, ~in_plan) for each in ways]
        ways.append(and_(cards.c.state == State.REVIEW, in_plan, *todays))
    if due_days.due_now:
        ways.append(among(cards.c.id, due_days.due_now))
    step_is_due = or_(cards.c.due_at < now.day_ends_at, answered_after(cards, now.day))
    return and_(
        or_(*ways, and_(_IN_STEPS, step_is_due)),
        ~cards.c.suspended,
        cards.c.buried_on.is_distinct_from(now.day),
    )


def _soonest_first(connection: Connection, chosen: Select[Any], due_days: DueDays) -> list[int]:
    """Cards in their steps, then those in review, then new ones."""
    due = case((cards.c.state == State.REVIEW, due_day(cards, due_days.today, due_days.longest)))
    query = chosen.add_columns(*cards.c["deck_id", "last_day", "state"], due.label("due"))
    rows = stream(connection, query.order_by(cards.c.due_at, cards.c.position, cards.c.id))
    places = {}
    for row in rows:
        day = row.due
        if day is not None and row.deck_id in due_days.deck_ids:
            day = due_days.planned_day(row.id, row.last_day, day)
        places[row.id] = row.state == State.NEW, day or 0
    return sorted(places, key=places.__getitem__)


def _text_matches(term: Term) -> ColumnElement[bool]:
    """By GLOB, which SQLite scans several times as fast as `instr` or LIKE."""
    if term.field == "tag":
        return _tagged(term.value)
    text, pattern = searchable.c.text, as_words_glob(term.value)
    # A line break stands between the sides, and nowhere else.
    whole = {"": f"*{pattern}*", "front": f"{pattern}\n*", "back": f"*\n{pattern}"}
    return text.bool_op("GLOB")(whole[term.field])


def _tagged(tag: str) -> ColumnElement[bool]:
    """The tag or one nested in it. As in Anki, `none` also finds the notes with no tag."""
    tags = searchable.c.tags
    if WILDCARD in tag:
        # A star must not run on into the next tag, so each is tested alone.
        each = func.json_each(
            func.printf("[%s]", func.replace(func.json_quote(tags), " ", '","'))
        ).table_valued("value")
        matches, pattern = each.c.value.bool_op("GLOB"), as_glob(tag)
        one = exists().where(each.c.value != "", or_(matches(pattern), matches(f"{pattern}::*")))
        return and_(tags.bool_op("GLOB")(f"* {pattern}*"), one)
    tag = folded(tag)
    tagged = or_(func.instr(tags, f" {tag} ") > 0, func.instr(tags, f" {tag}::") > 0)
    return or_(tagged, tags == "") if tag == "none" else tagged
