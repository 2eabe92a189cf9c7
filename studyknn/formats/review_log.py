"""A review log in the columns that the FSRS tools use."""

from datetime import UTC, datetime
from pathlib import Path

from studyknn.formats.table_reader import read_tables
from studyknn.model.errors import FileError
from studyknn.model.wording import listed

COLUMNS = ("card_id", "review_time", "review_rating")


def read(path: Path) -> list[tuple[str, int, int]]:
    """Card, time in UTC milliseconds and rating, by card and then by time. Practice is left out."""
    rows = next(iter(read_tables(path).values()))
    headers = ([cell.lower().replace(" ", "_") for cell in row.cells] for row in rows[:10])
    start, names = next(
        ((at, names) for at, names in enumerate(headers) if set(COLUMNS) <= set(names)), (0, [])
    )
    if not names:
        raise FileError(str(path), f"it needs the columns {listed(COLUMNS)}.")
    answers = []
    for line, cells in rows[start + 1 :]:
        row = dict(zip(names, cells, strict=False))
        try:
            card, time, rating = (
                row["card_id"],
                _instant(row["review_time"]),
                int(row["review_rating"]),
            )
        except (KeyError, ValueError):
            raise FileError(
                str(path),
                "a row needs a card, a time in milliseconds or ISO 8601, and a rating.",
                line,
            ) from None
        if not 0 <= rating <= 4:
            raise FileError(str(path), f"the rating {rating} is not from 1 to 4.", line)
        if rating and row.get("practice") != "1":
            answers.append((card, time, rating))
    return sorted(answers)


def _instant(text: str) -> int:
    if text.isdecimal() and len(text) in (12, 13):
        return int(text)
    moment = datetime.fromisoformat(text)
    if not 1971 <= moment.year <= 2300:
        raise ValueError(text)
    return round(moment.replace(tzinfo=moment.tzinfo or UTC).timestamp() * 1000)
