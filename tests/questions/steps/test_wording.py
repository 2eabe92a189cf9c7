"""That a question and its working can be followed from the screen alone."""

import re

import pytest

from studyknn.questions import text
from studyknn.questions.rounding import as_list
from studyknn.services.course import lessons
from tests.course.test_lessons import pattern, terms
from tests.questions.steps.test_every_kind import every_kind, is_numeric, questions

LESSONS = lessons.all_lessons()
TERMS = {each.name: {term for page in each.pages for term in terms(page)} for each in LESSONS}


def problems(name):
    return [givens.problem() for givens in questions(name, 10)]


@every_kind
def test_a_term_that_is_yet_to_be_taught_is_explained_in_brackets(name):
    own = next(each for each in LESSONS if name in each.kinds)
    known = {term for each in LESSONS[: own.number] for term in TERMS[each.name]}
    later = set().union(*TERMS.values()) - known
    for wording in {problem.wording for problem in problems(name)}:
        for term in sorted(known, key=len, reverse=True):
            if not any(pattern(term).search(each) for each in later):
                wording = pattern(term).sub("…", wording)
        for term in later:
            found = pattern(term).search(wording)
            assert not found or wording[found.end() :].startswith(" ("), (term, wording)


@every_kind
def test_only_an_answer_is_also_given_rounded(name):
    for problem in problems(name):
        for at, step in enumerate(problem.working):
            if re.search(r", or .* to \d places", step.sentence):
                assert at in problem.part_steps.values(), step.sentence


@every_kind
def test_a_value_is_carried_on_as_its_step_shows_it(name):
    for problem in problems(name):
        for at, step in enumerate(problem.working):
            if step.part is None or not is_numeric(step.part):
                continue
            later = " ".join(each.how for each in problem.working[at + 1 :])
            used = set(re.findall(r"\d+\.\d{3,}", later)) - set(re.findall(r"[\d.]*\d", str(step)))
            for value in as_list(step.part.value):
                assert not used & {text.fine(abs(value), extra) for extra in range(7)}, step.find


def test_a_folded_split_keeps_what_it_skipped_or_measured():
    for problem in problems("kd-search"):
        folded = " ".join(step.folded for step in problem.working[:-3])
        skipped = re.findall(r"\d+", " ".join(re.findall(r"\(skip (.*?)\)", folded)))
        assert sorted(map(int, skipped)) == problem.answers["skipped"]
        bests = re.findall(r"(?:far: [\d.]+ \(|best )x(\d+)", folded)
        assert int(bests[-1]) == problem.answers["nearest"]


def test_an_equation_is_written_as_one():
    working = problems("normal-equations")[0].working
    assert working[0].folded.startswith("Dot products for XᵀX: ones·ones = 4, ones·x1 = 2,")
    assert "(so 4w0 + 2w1 + 2w2 = 14; 2w0 + 2w1 + w2 = 9;" in working[1].folded
    assert working[2].sentence.endswith("Equation (2′): 2w1 = 4.")


def test_edit_distance_takes_every_row():
    for givens in questions("edit-distance"):
        assert len(givens.problem().steps) == len(givens.a) + 1


def test_every_dot_product_of_a_code_is_written_out():
    for givens in questions("lsh-code"):
        assert all("×" in row[1] for row in givens.problem().working[0].table.rows)


def test_no_drawn_angle_is_estimated_at_0_or_180():
    assert all(0 < each.problem().answers["angle"] < 180 for each in questions("lsh-angle"))


@pytest.mark.parametrize("name", ["split-sizes", "nested-cv", "knn-cost"])
def test_thousands_are_always_grouped(name):
    for problem in problems(name):
        assert not any(re.search(r"(?<![\d.])\d{4}", step.sentence) for step in problem.working)
