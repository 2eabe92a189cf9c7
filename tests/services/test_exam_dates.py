from datetime import date

import pytest

from studyknn.model.dates import read_coming_day
from studyknn.model.days import to_date, to_day
from studyknn.model.errors import UserError

TODAY = to_day(date(2027, 1, 2))  # a Saturday


@pytest.mark.parametrize(
    "text",
    [
        "2027-01-23", "2027/1/23", "20270123", "23 Jan", "23 JANUARY", "23jan", "Jan 23",
        "jan. 23rd",
        "the 23rd of January", "January 23, 2027", "23-Jan-27", "23/01", "1/23", "23.1.",
        "23.01.2027", "01/23/27", "Sat 23 Jan", "Saturday, January 23", "in 3 weeks", "21 days",
    ],
)  # fmt: skip
def test_one_day_written_in_many_ways(text):
    assert to_date(read_coming_day(text, TODAY)) == date(2027, 1, 23)


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        ("tomorrow", "2027-01-03"),
        ("Thurs", "2027-01-07"),
        ("on Saturday", "2027-01-09"),
        ("2 Jan", "2027-01-02"),
        ("1 Jan", "2028-01-01"),
        ("29 Feb", "2028-02-29"),
        ("3 Sept", "2027-09-03"),
        ("02/02", "2027-02-02"),
        ("2027/02/03", "2027-02-03"),
        ("Mon 01/02", "2027-02-01"),
    ],
)
def test_a_day_with_no_year_is_the_next_one(text, meant):
    assert str(to_date(read_coming_day(text, TODAY))) == meant


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("01/02", "could be 2 January 2027 or 1 February 2027"),
        ("3/4/2027", "could be 4 March 2027 or 3 April 2027"),
        ("Friday 23 Jan", "is a Saturday"),
        ("next Friday", "could be 8 January 2027 or 15 January 2027"),
        *((text, "is not a date") for text in ("", "30 Feb", "soon", "23", "Jan 2027", "9" * 5000)),
    ],
)
def test_a_refusal_names_its_cause(text, cause):
    with pytest.raises(UserError, match=cause):
        read_coming_day(text, TODAY)


def test_the_shell_takes_a_date_with_or_without_quotes(cli):
    for words in (["23 Jan 2020"], ["23", "Jan", "2020"]):
        assert cli("exam", "set", *words, "--minutes", 5).refused("2020-01-23 is in the past")
