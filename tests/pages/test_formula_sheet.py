import html
import re
import sys
from pathlib import Path

import pytest
from markdown_it import MarkdownIt

from studyknn.model.lessons import Formula
from studyknn.pages.formula_sheet import NO_SLIPS, FormulaSheet, Slip, as_html, as_markdown
from studyknn.questions.registry import KINDS, TOPICS
from studyknn.services.course import formula_sheet, lessons
from tests.mistakes.support import ask, forget_the_root, give_up, miss_a_choice, slip, squared
from tests.mock.support import CHOICE
from tests.support import add, dump, sql


def words(page):
    return " ".join(html.unescape(re.sub("<[^>]*>", " ", page.split("<body>")[-1])).split())


def read(cli, *arguments, file_format="html"):
    ran = cli("sheet", *arguments, "--format", file_format)
    assert (ran.code, ran.err) == (0, "")
    return words(ran.out if file_format == "html" else MarkdownIt().render(ran.out))


@pytest.mark.parametrize("file_format", ["html", "markdown"])
def test_it_has_every_formula_of_the_course_as_written(cli, file_format):
    text = read(cli, file_format=file_format)
    formulas = [each for lesson in lessons.all_lessons() for each in lesson.formulas]
    assert len(formulas) > 30
    assert all(" ".join(f"{name}: {formula}".split()) in text for name, formula in formulas)
    assert text.endswith(NO_SLIPS)


@pytest.mark.parametrize("file_format", ["html", "markdown"])
def test_slips_come_commonest_first_with_an_example(collection, cli, file_format):
    last = [forget_the_root(collection, seed=seed) for seed in range(2)][-1]
    once = slip(collection, "lsh-collision")
    for _ in range(3):  # none of which has a name to learn from
        give_up(collection, "hamming")
        miss_a_choice(collection, add(collection, CHOICE))
    slips = read(cli, file_format=file_format).partition("Your commonest slips ")[2]
    assert slips.startswith("Euclidean distance: no root (×2)")
    assert f"you gave {squared(last)}, not {last.exercise.problem.parts[0].shown}." in slips
    assert f"{KINDS['lsh-collision'].title}: {once.name} (×1)" in slips
    assert slips.endswith(once.advice)
    assert slips.count("(×") == 2


def test_a_topic_a_kind_or_a_lesson_narrows_both_parts(collection, cli):
    forget_the_root(collection)
    slip(collection, "knn-vote")
    text = read(cli, "Distances")
    assert all(each in text for each in ("Euclidean distance: √", "Manhattan", "no root"))
    assert not any(each in text for each in ("Precision", KINDS["knn-vote"].title))
    assert NO_SLIPS in read(cli, "lsh", "gradient descent")
    assert "no root" in read(cli, "euclidean")
    assert "no root" not in read(cli, "knn-vote")
    assert "Precision" in read(cli, "confusion")
    assert cli("sheet", "distanses").refused('"distanses"', '"distances"')


@pytest.mark.parametrize("topic", TOPICS)
def test_each_topic_has_formulas(collection, topic):
    assert formula_sheet.gather(collection, formula_sheet.select([topic])).topics


def test_the_whole_course_and_ten_slips_fit_in_type_that_can_be_read(collection):
    for kind in KINDS:
        slip(collection, kind)
    sheet = formula_sheet.gather(collection, formula_sheet.select([]))
    assert len(sheet.slips) == 10
    assert sheet.fits(8.5)


def test_more_text_gets_smaller_type():
    def size(count):
        formulas = [Formula("A name", "a formula that takes up one line")] * count
        page = "".join(as_html(FormulaSheet({"Topic": formulas}, [])))
        return float(re.search(r"font-size: ([\d.]+)pt", page)[1])

    assert size(3) == 11 > size(170) > size(230) >= 7


def test_a_long_answer_is_cut_short(collection, cli):
    quiz = ask(collection)
    quiz.submit({"distance": squared(quiz) + " + 0" * 40})
    quiz.give_up()
    assert re.search(r"you gave [\d +]{50,120}… That is the squared", read(cli))


def test_text_stays_text():
    odd = "<script>a*b*c</script> [x](y) _i_ &amp; `z`"
    sheet = FormulaSheet({odd: [Formula(odd, odd)]}, [Slip(odd, odd, 1, odd, odd)])
    for page in ("".join(as_html(sheet)), MarkdownIt().render("".join(as_markdown(sheet)))):
        assert "<script" not in page
        assert words(page).count(odd) == 7


def test_the_files_name_sets_the_format_and_a_collection_is_never_replaced(cli, path, monkeypatch):
    assert cli("sheet", "-o", "a.md") == (0, "", "Wrote a.md.\n")
    assert Path("a.md").read_text("utf-8").startswith("# Formula sheet")
    cli("sheet", "-o", "a.html")
    assert Path("a.html").read_text("utf-8") == cli("sheet").out
    assert cli("sheet", "-o", "a.pdf").refused("pdf", "html")
    assert cli("sheet", "nothing", "-o", "a.md").refused("nothing")
    assert Path("a.md").read_text("utf-8").startswith("# Formula sheet")
    before = dump(path)
    assert cli("sheet", "--format", "html", "-o", path).refused("is a collection")
    assert dump(path) == before
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    assert cli("sheet").out.startswith("# Formula sheet")


def test_a_slip_that_can_no_longer_be_explained_is_left_out(collection, path, cli):
    forget_the_root(collection)
    sql(path, """update attempts set mistakes = '["since renamed"]'""")
    assert NO_SLIPS in read(cli)
