"""Mock exams: their papers and questions."""

from collections.abc import Sequence
from typing import Any
from uuid import uuid4

from sqlalchemy import ColumnElement, Connection, delete, func, insert, select, update

from studyknn.model.days import Moment
from studyknn.model.mock import PaperOptions, PaperState, PastPaper, StoredPaper, StoredQuestion
from studyknn.model.notes import NoteType
from studyknn.storage.bulk import among, stream
from studyknn.storage.cards import IS_SKILL
from studyknn.storage.mock_tables import mock_papers, mock_questions
from studyknn.storage.tables import attempts, cards, decks, log, notes


def askable_cards(connection: Connection) -> list[Any]:
    """Skills, formula cards and choice cards, in teaching order.

    The rows have `id`, `deck_id`, `suspended`, `front` and `kind`.
    """
    query = (
        select(*cards.c["id", "deck_id", "suspended"], *notes.c["front", "kind"])
        .select_from(notes.join(cards))
        .where(IS_SKILL | (notes.c.type == NoteType.CHOICE), ~cards.c.removed)
        .order_by(cards.c.position)
    )
    return list(stream(connection, query))


def backs(connection: Connection, card_ids: Sequence[int]) -> dict[int, str]:
    query = select(cards.c.id, notes.c.back).select_from(cards.join(notes))
    return dict(stream(connection, query.where(among(cards.c.id, card_ids))))


def first_deck_names(connection: Connection) -> dict[int, str]:
    return dict(stream(connection, select(decks.c.id, decks.c.first_name)))


def recent_times(connection: Connection, most: int) -> Sequence[Any]:
    """Rows with `kind`, `level` and `duration`, for the last questions that were not given up."""
    query = (
        select(notes.c.kind, attempts.c.level, log.c.duration)
        .select_from(attempts.join(log).join(cards).join(notes))
        .where(func.json_array_length(attempts.c.typed) > 0)
        .order_by(attempts.c.log_id.desc())
        .limit(most)
    )
    return connection.execute(query).all()


def add(
    connection: Connection,
    options: PaperOptions,
    state: PaperState,
    questions: Sequence[StoredQuestion],
    now: Moment,
    *,
    by_hand: bool,
) -> int:
    values = options._asdict() | {"guid": uuid4().hex, "state": state, "by_hand": by_hand}
    values |= {"at": now.at, "day": now.day, "elapsed": 0, "position": 0, "sitting": ""}
    paper_id = connection.execute(insert(mock_papers), values).lastrowid
    rows = [
        question._asdict() | {"paper_id": paper_id, "position": position}
        for position, question in enumerate(questions)
    ]
    connection.execute(insert(mock_questions), rows)
    return paper_id


def open_paper(connection: Connection) -> StoredPaper | None:
    return next(iter(_papers(connection, mock_papers.c.state == PaperState.OPEN)), None)


def with_seed(connection: Connection, state: PaperState, seed: int | None) -> list[StoredPaper]:
    """Of those that are done by hand. The latest comes first."""
    columns = mock_papers.c
    return _papers(connection, columns.state == state, columns.seed == seed, columns.by_hand)


def questions(connection: Connection, paper_id: int) -> list[StoredQuestion]:
    query = (
        select(*mock_questions.c[StoredQuestion._fields])
        .where(mock_questions.c.paper_id == paper_id)
        .order_by(mock_questions.c.position)
    )
    return [StoredQuestion(**row._asdict()) for row in connection.execute(query)]


def take_up(connection: Connection, paper_id: int) -> str:
    """A new name for the sitting, which shuts out any earlier one."""
    sitting = uuid4().hex
    change(connection, paper_id, sitting=sitting)
    return sitting


def is_open_to(connection: Connection, sitting: str) -> bool:
    chosen = mock_papers.c.sitting == sitting, mock_papers.c.state == PaperState.OPEN
    return connection.scalar(select(mock_papers.c.id).where(*chosen)) is not None


def change(connection: Connection, paper_id: int, **values: Any) -> None:
    connection.execute(update(mock_papers).where(mock_papers.c.id == paper_id).values(values))


def save_question(
    connection: Connection, paper_id: int, position: int, question: StoredQuestion
) -> None:
    chosen = mock_questions.c.paper_id == paper_id, mock_questions.c.position == position
    connection.execute(update(mock_questions).where(*chosen), question._asdict())


def remove(connection: Connection, paper_id: int) -> None:
    connection.execute(delete(mock_papers).where(mock_papers.c.id == paper_id))


def forget_old_prints(connection: Connection, keep: int) -> None:
    printed = select(mock_papers.c.id).where(mock_papers.c.state == PaperState.PRINTED)
    old = printed.order_by(mock_papers.c.id.desc()).offset(keep).correlate(None)
    connection.execute(delete(mock_papers).where(mock_papers.c.id.in_(old)))


def marked(connection: Connection) -> Sequence[PastPaper]:
    """In the order in which they were begun, which a wrong clock does not disturb."""
    query = (
        select(
            *mock_papers.c["id", "day", "minutes", "by_hand"],
            func.sum(mock_questions.c.earned).label("score"),
            func.sum(mock_questions.c.marks).label("out_of"),
        )
        .select_from(mock_papers.join(mock_questions))
        .where(mock_papers.c.state == PaperState.MARKED)
        .group_by(mock_papers.c.id)
        .order_by(mock_papers.c.id)
    )
    return [PastPaper(**row._asdict()) for row in connection.execute(query)]


def _papers(connection: Connection, *chosen: ColumnElement[bool]) -> list[StoredPaper]:
    query = select(mock_papers).where(*chosen).order_by(mock_papers.c.id.desc())
    return [
        StoredPaper(
            id=row.id,
            guid=row.guid,
            options=PaperOptions(tuple(row.topics), tuple(row.decks), row.minutes, row.seed),
            elapsed=row.elapsed,
            position=row.position,
        )
        for row in connection.execute(query)
    ]
