"""Steps as data, and each place that shows them."""

import pytest
from markdown_it import MarkdownIt
from rich.console import Console
from rich.theme import Theme

from studyknn.model.cards import Level
from studyknn.pages import worksheet
from studyknn.questions.kind import Kind
from studyknn.questions.marking import mark
from studyknn.questions.problem import Grid, Problem, Step, number
from studyknn.tui.render import problem_text

ROOT = number("root", "Root", 13**0.5)
SQUARES = Step("Sum", 13, "4 + 9", Grid(["", "<x>", "y"], [["square", "4", "9"]]))


class Mixed(Kind):
    name = title = "mixed"

    @classmethod
    def propose(cls, random, level):
        return {}

    def solve(self):
        return Problem("How long?", [], [ROOT], ["Square.", SQUARES, Step("Root", ROOT, "√13")])


@pytest.mark.parametrize(
    ("step", "sentence", "right", "wrong"),
    [
        (Step("Union", 5, "4 + 3 − 2"), "Union: 4 + 3 − 2 = 5.", "5", "7"),
        (Step("Shared", 2, "Both hold b and e."), "Both hold b and e. Shared: 2.", "2", "3"),
        (Step("Share", 1 / 3, "1 / 3"), "Share: 1 / 3 ≈ 0.3333.", "0.33", "0.43"),
        (Step("Gaps", [1, -2.5], "b − a"), "Gaps: b − a = 1, −2.5.", "1 -2.5", "1 2.5"),
        (Step("Root", ROOT, "√13"), "Root: √13 ≈ 3.61.", "3.61", "13"),
    ],
)
def test_a_step_reads_as_a_sentence_and_can_be_marked(step, sentence, right, wrong):
    assert str(step) == sentence
    asked, name = Problem("", [], [step.part], []), step.part.name
    assert mark(asked, {name: right})[name].verdict == "correct"
    assert mark(asked, {name: wrong})[name].verdict == "wrong"


def test_json_holds_strings():
    assert Mixed().solved_json()["steps"] == [
        "Square.",
        "Sum: 4 + 9 = 13.\n        <x>  y\nsquare    4  9",
        "Root: √13 ≈ 3.61.",
    ]


def test_a_key_has_the_table_inside_its_step():
    sheet = worksheet.Worksheet([[Mixed()]], Level.EASY, 1)
    markdown = "".join(worksheet.as_markdown(sheet, questions=False, key=True))
    html = "".join(worksheet.as_html(sheet, questions=False, key=True))
    for page in (html, MarkdownIt().enable("table").render(markdown)):
        step = page.split("<ol>")[1].split("<li>")[2]
        assert "Sum: 4 + 9 = 13." in step
        assert "&lt;x&gt;</th>" in step


def test_a_sketch_stands_in_for_the_picture_in_text():
    class Sketched(Mixed):
        def solve(self):
            return Problem("Which?", [], [ROOT], [], sketch="a .\n. b")

    sheet = worksheet.Worksheet([[Sketched()]], Level.EASY, 1)
    assert "Which?\n\na .\n. b\n\n" in Sketched().problem().prompt
    assert "```\na .\n. b\n```" in "".join(worksheet.as_markdown(sheet, questions=True, key=False))


def test_the_screen_has_the_table_under_its_step():
    console = Console(width=80, theme=Theme({"accent": "bold", "muted": "dim", "faint": "dim"}))
    with console.capture() as shown:
        console.print(*problem_text.marked(Mixed().problem(), [], None)[0])
    lines = [line.rstrip() for line in shown.get().splitlines()]
    at = lines.index("2. Sum: 4 + 9 = 13.")
    assert lines[at + 1 : at + 3] == ["           <x>  y", "   square    4  9"]
