"""How a question looks in the browser's list and among the weakest cards."""

import pytest

from studyknn.markup.faces import question_line
from studyknn.model.notes import Content


@pytest.mark.parametrize(
    ("front", "line"),
    [
        (r"What is $\theta$?", "What is θ?"),
        ("Is it **bold**\nor `code`?", "Is it bold or code?"),
        ("From $5 to $10?", "From $5 to $10?"),
        (r"What is $\unknown{x}$?", r"What is $\unknown{x}$?"),
        (r"Why $\frac{a+b}{c+d}$?", "Why (a + b)/(c + d)?"),
    ],
)
def test_a_question_in_a_list_is_one_readable_line(front, line):
    assert question_line(Content(front, "An answer"), 0) == line
