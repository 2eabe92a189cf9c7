"""The readiness page and command."""

import re
from random import Random

import pytest

from studyknn.model.cards import Level, Rating
from studyknn.questions.registry import KINDS
from studyknn.services.cards import decks
from studyknn.services.exam import exam_plan
from studyknn.services.mock import sitting
from studyknn.services.progress import readiness
from studyknn.services.study.quiz import quiz_on
from studyknn.tui.base import places
from tests.mock.support import CHOICE, begun, right
from tests.support import add, answer_next, easy, study
from tests.tui.support import using

FIRST_20 = list(KINDS)[:20]


def quiz(collection, names, rating):
    session = quiz_on(collection, [KINDS[name] for name in names], Level.NORMAL, Random(0))
    for _ in names:
        answer_next(session, rating)


def keep_only(collection, name):
    for deck in collection.decks():
        if len(deck.path) == 2 and deck.path[1] != name:
            decks.put_away(collection, deck, True)


async def test_there_is_no_number_before_ten_marked_answers(collection, cli):
    quiz(collection, FIRST_20[:9], Rating.GOOD)
    shown = cli("readiness", "--json").json
    assert shown.keys() == {"predicted_score", "range", "topics"}
    assert (shown["predicted_score"], shown["range"]) == (None, None)
    assert {topic["predicted_score"] for topic in shown["topics"]} == {None}
    printed = cli("readiness").out
    async with using(collection) as user:
        await user.press("y")
        for text in (user.text, printed):
            assert "1 more answer" in text
            assert "%" not in text
        await user.press("n", "ctrl+g", "escape", "escape")
        assert re.search(r"Predicted mock score \d+%", user.text)


async def test_a_student_who_scores_0_of_20_is_told_so(collection, cli):
    quiz(collection, FIRST_20, Rating.AGAIN)
    shown = cli("readiness", "--json").json
    low, high = shown["range"]
    assert 0 <= low < shown["predicted_score"] < 0.2 and high < 0.35
    topics = {each["topic"]: each for each in shown["topics"]}
    assert sum(each["share"] for each in topics.values()) == pytest.approx(1, abs=0.001)
    assert topics["Distances"]["predicted_score"] < 0.3
    assert topics["LSH"]["predicted_score"] is None
    assert "lsh-code" in topics["LSH"]["not_tried"]
    printed = cli("readiness").out
    async with using(collection, places.Readiness()) as user:
        for text in (user.text, printed):
            assert max(map(int, re.findall(r"(\d+)%(?! of the marks)", text))) < 35
            assert re.search("LSH +not tried", text)
            assert not re.search(r"\bready\b", text, re.IGNORECASE)
        await user.press("2")
        assert "An LSH code" in user.words
        assert "euclidean" not in user.text


def test_one_deck_done_well_does_not_vouch_for_those_not_taught(collection, time):
    collection.set("new_per_day", "99")
    collection.set("skills_per_day", "99")
    study(collection, time, collection.find_deck("KNN course::Distances"), easy)
    assert readiness.gather(collection).score.expected < 0.2
    keep_only(collection, "Distances")
    found = readiness.gather(collection)
    assert [topic.name for topic in found.topics] == ["Distances"]
    assert 0.75 < found.score.expected <= 0.95


def test_reviewing_the_misses_of_a_first_try_does_not_leave_only_its_passes(collection, time):
    def untaught():
        return next(it.chance for it in readiness.gather(collection).skills if it.kind == "ridge")

    quiz(collection, FIRST_20[8:17], Rating.AGAIN)
    quiz(collection, FIRST_20[17:], Rating.GOOD)
    collection.set("new_per_day", "0")
    assert len(study(collection, time)) == 9
    assert untaught() == 3 / (12 + 3)


def test_marks_that_misses_have_earned_raise_the_prediction(collection):
    def predicted_after_ten_misses(first_part_right):
        session = quiz_on(collection, [KINDS["cosine"]] * 10, Level.NORMAL, Random(0))
        while session.next():
            first, *others = session.exercise.problem.parts
            typed = {first.name: first.shown if first_part_right else "9871"}
            session.submit(typed | {part.name: "123.456" for part in others})
            session.give_up()
        found = readiness.gather(collection).score.expected
        while session.answers:
            session.undo()
        return found

    assert predicted_after_ten_misses(True) > predicted_after_ten_misses(False) + 0.1


def test_with_nothing_to_ask_it_says_so(collection, cli):
    quiz(collection, FIRST_20[:10], Rating.GOOD)
    keep_only(collection, "none")
    assert cli("readiness", "--json").json == {"predicted_score": None, "range": None, "topics": []}
    assert "no calculation or choice card" in cli("readiness").out


async def test_past_papers_and_the_plan_are_shown_and_names_stay_text(collection):
    add(collection, CHOICE, deck="[/b] mine")
    paper = begun(collection, "distances", minutes=10)
    paper.session.write(right(paper.question))
    result = sitting.hand_in(paper)
    exam = exam_plan.checked(collection, collection.now().day + 4, 10, [], ["wed"])
    exam_plan.set_exam(collection, exam)
    async with using(collection, places.Readiness()) as user:
        assert "[/b] mine" in user.text
        await user.press("3")
        assert re.search(f"2026-03-02 .* {result.score:g} of {result.paper.out_of}", user.text)
        await user.press("4")
        days = r"Today \d+ cards .* Tue 3 Mar \d+ cards .* Wed 4 Mar day off Thu 5 Mar \d+ cards"
        assert re.search(days, user.words)


@pytest.mark.parametrize(
    ("key", "words"),
    [
        ("enter", "Review"),
        ("w", "1 of 10"),
        ("n", "1 of 10"),
        ("m", "45 minutes ·"),
        ("e", "Days off"),
    ],
)
async def test_each_next_step_is_one_key_away(collection, key, words):
    collection.set("lessons", "off")
    quiz(collection, FIRST_20[:10], Rating.AGAIN)
    async with using(collection, places.Readiness()) as user:
        steps = re.findall(r"│ ([a-z])  \w", user.text.partition("Do next")[2])
        assert steps == ["r", "w", "e"]
        await user.press(key)
        assert words in user.text
        assert not user.app.faults
