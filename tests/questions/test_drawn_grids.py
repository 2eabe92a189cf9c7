"""A grid that holds a drawing keeps its spacing wherever it is shown."""

from markdown_it import MarkdownIt

from studyknn.model.cards import Level
from studyknn.pages import worksheet
from studyknn.questions.kind import Kind
from studyknn.questions.problem import Grid, Problem, Step, count

FORK = Grid((), [["  a<b"], ["┌──┴──┐"], ["*     _"]], drawn=True)


class Forked(Kind):
    name = title = "forked"

    @classmethod
    def propose(cls, random, level):
        return {}

    def solve(self):
        ends = count("ends", "Ends", 2)
        return Problem("How many ends?", [FORK], [ends], [Step("Ends", ends, "1 + 1", FORK)])


def test_a_worksheet_and_its_key_keep_the_drawing():
    sheet = worksheet.Worksheet([[Forked()]], Level.EASY, 1)
    markdown = "".join(worksheet.as_markdown(sheet, questions=True, key=True))
    html = "".join(worksheet.as_html(sheet, questions=True, key=True))
    for page in (html, MarkdownIt().render(markdown)):
        blocks = [each.split("</pre>")[0] for each in page.split("<pre")[1:]]
        assert len(blocks) == 2
        for block in blocks:
            assert ">  a&lt;b" in block
            assert "\n┌──┴──┐\n*     _" in block
