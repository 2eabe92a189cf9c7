from pathlib import Path

import pytest

from studyknn.formats import review_log
from studyknn.model.errors import FileError
from studyknn.storage import bulk_log
from tests.support import sql

DAY = 86_400_000
START = 1_735_722_000_000
HEADER = "card_id,review_time,review_rating,review_state\n"


def test_answers_that_were_imported_late_take_their_place_in_time(collection, path):
    rows = [
        *[(1, 5, 2, 3), (1, 9, 2, 4), (1, 1, 0, 2)],  # the first answer came in last
        *[(2, 7, 0, 3), (2, 8, 2, 3), (2, 1, 0, 1), (2, 3, 2, 1)],  # so did those before a reset
        *[(3, 4, 2, 3), (3, 6, 2, 3)],  # this one has no start
    ]
    for card, day, state, rating in rows:
        sql(
            path,
            "insert into log (card_id, event, at, day, rating, duration, state_before, "
            "interval_before) values (?, 0, ?, ?, ?, 0, ?, 0)",
            *(card, day * DAY, day, rating, state),
        )
    with collection.database.read() as connection:
        assert bulk_log.histories(connection) == {1: [(1, 2), (5, 3), (9, 4)], 2: [(7, 3), (8, 3)]}


def days_read(**states):
    lines = [
        f"{card},{START + day * DAY},3,{state}\n"
        for card, each in states.items()
        for day, state in enumerate(each)
    ]
    Path("log.csv").write_text(HEADER + "".join(reversed(lines)))
    log = review_log.read(Path("log.csv"))
    return [[(at - START) // DAY for at, _ in each] for each in log.histories], log.without_start


def test_a_history_in_a_log_starts_where_its_card_was_last_new():
    assert days_read(a="012", b="222", c="122", d="02201", e="20022") == (
        [[0, 1, 2], [3, 4], [1, 2, 3, 4]],
        2,
    )
    assert days_read(a=["New", "review"], b=["Review"], c=["0.0", "2.0"]) == ([[0, 1], [0, 1]], 1)


def test_a_log_that_never_says_new_starts_at_learning_and_one_with_no_states_at_once():
    assert days_read(a="112", b="232") == ([[0, 1, 2]], 1)
    assert days_read(a=["", ""]) == ([[0, 1]], 0)


def test_optimize_leaves_out_cards_whose_start_was_cut_off_and_says_so(cli):
    lines = [
        f"{card},{START + day * 3 * DAY},{3 if (card + day) % 7 else 1},{2 * bool(day or card > 2)}"
        for card in range(200)
        for day in range(5)
    ]
    Path("log.csv").write_text(HEADER + "\n".join(lines))
    out = cli("optimize", "--log", "log.csv").out
    assert "Too few reviews to fit: 12 reviews" in out
    assert "197 cards" in out


@pytest.mark.parametrize(
    "row",
    [
        "1,2025-01-01T09:00:00,3.0,0,",
        f"1.0,{START}.0,3.00,0.0,0.0",
        f'1,{START},"3,0",0,FALSE',
        f"1,{START},Good,new,0",
        f"{1:.18e},{START:.18e},3E+00,0,0",
    ],
)
def test_numbers_are_read_as_a_data_frame_or_a_spreadsheet_writes_them(row):
    Path("log.csv").write_text(
        f"{HEADER.strip()},practice\n{row}\n1,{START + 1},2,1,0\n1,{START + 2},1,1,1.0\n"
    )
    assert review_log.read(Path("log.csv")).histories == [[(START, 3), (START + 1, 2)]]


@pytest.mark.parametrize(
    ("row", "words"),
    [
        (f"1,{START},3.5,0", 'column "review_rating" holds "3.5"'),
        (f"1,{START},7,0", 'column "review_rating" holds "7"'),
        (f"1,{START},{'9' * 5000},0", 'column "review_rating" holds "999'),
        (f"1,{START}", 'column "review_rating" is empty'),
        ("1,yesterday,3,0", 'column "review_time" holds "yesterday"'),
        ("1,1.73572E+12,3,0", 'column "review_time" holds "1.73572E+12"'),
        (f"1.73572E+12,{START},3,0", 'column "card_id" holds "1.73572E+12"'),
        (f",{START},3,0", 'column "card_id" is empty'),
        (f"1,{START},3,soon", 'column "review_state" holds "soon"'),
    ],
    ids=lambda value: value[:30],
)
def test_a_bad_cell_is_refused_with_its_line_column_and_value(row, words):
    Path("log.csv").write_text(f"{HEADER}1,{START},3,0\n{row}\n")
    with pytest.raises(FileError) as refusal:
        review_log.read(Path("log.csv"))
    assert f"log.csv, line 3: {words}" in str(refusal.value)
    assert len(str(refusal.value)) < 200
