"""Sitting a mock exam with no screen."""

import sqlite3
from contextlib import closing

import pytest

from studyknn.model.cards import Rating
from studyknn.model.errors import BusyError, PaperGoneError, ReplacedError, TimeUpError, UserError
from studyknn.model.log import Event
from studyknn.model.mock import PaperOptions, StoredQuestion
from studyknn.questions.choice import written
from studyknn.services.mock import history, results, sitting
from studyknn.services.mock.paper import Paper
from studyknn.services.opening import open_collection
from studyknn.services.study import save_grade
from tests.mock.support import (
    CHOICE,
    FORMULA,
    SELECT_ALL,
    begun,
    drawn,
    go_to,
    logged,
    resumed,
    right,
)
from tests.storage.support import old_collection
from tests.support import add, sql

COSINE = {"a": [3, 4], "b": [12, 5]}  # 56, 56 / 65 = 0.8615, 0.1385


def marked(kind, givens, marks, typed):
    stored = StoredQuestion(1, "Topic", kind, givens, marks, typed, reached=True)
    return results.mark(Paper.of(PaperOptions(), [stored])).questions[0]


def test_a_whole_paper_is_marked_and_logged_only_at_the_end(collection, path, time):
    exam, schedules = begun(collection), sql(path, "select * from cards")
    for position, question in enumerate(exam.questions):
        go_to(exam, position)
        time.advance(seconds=30)
        exam.session.write(right(question))
    assert logged(path) == []
    result = sitting.hand_in(exam)
    assert result.score == result.paper.out_of == sum(each.out_of for each in result.topics)
    assert logged(path) == [(Event.PRACTICE, Rating.GOOD, 30_000)] * len(exam.questions)
    assert sql(path, "select count(*) from attempts") == [(len(exam.questions),)]
    assert sql(path, "select * from cards") == schedules
    (past,) = history.past_papers(collection)
    assert (past.share, past.day, sitting.unfinished(collection)) == (1, collection.now().day, None)
    assert history.result_of(collection, past).score == result.score


@pytest.mark.parametrize(
    ("typed", "earned"),
    [
        ({"dot": "56", "similarity": "56/65", "distance": "0.14"}, [1, 1, 2]),
        ({"dot": "52", "similarity": "0.8", "distance": "0.2"}, [0, 1, 2]),  # carried
        ({"dot": "56", "similarity": "0.5", "distance": "0.3"}, [1, 0, 0]),
        ({"distance": "0.14"}, [0, 0, 2]),
        ({"dot": "what", "similarity": "0.86", "distance": "0.138"}, [0, 0.5, 2]),  # rough
        ({}, [0, 0, 0]),
    ],
)
def test_parts_earn_their_marks(typed, earned):
    found = marked("cosine", COSINE, 4, typed)
    assert [part.earned for part in found.parts] == earned
    assert found.missed == (earned != [1, 1, 2])


def test_a_fraction_earns_nothing_for_a_count():
    assert marked("hamming", {"a": [1, 0], "b": [0, 1]}, 2, {"distance": "7/2"}).earned == 0


def test_a_select_all_earns_part_of_its_marks_but_not_by_ticking_everything(collection):
    add(collection, SELECT_ALL)
    (question,) = drawn(collection, decks=("Own",)).questions
    picks = [question.choice.right, [min(question.choice.right)], range(4), []]
    found = [marked("choice", question.stored.givens, 2, {"answer": written(it)}) for it in picks]
    assert [each.earned for each in found] == [2, 1, 0, 0]


def test_only_what_cannot_be_read_is_pointed_out(collection):
    exam = begun(collection, "euclidean")
    for typed in (f"{exam.question.problem.parts[0].value:.1f}", "123.4"):
        exam.session.write({"distance": typed})
        assert exam.question.is_complete
    exam.session.write({"distance": "sqrt("})
    assert "Type a number" in exam.question.unreadable["distance"]


def test_a_blank_is_a_miss_only_if_it_was_reached(collection, path):
    exam = begun(collection)
    go_to(exam, 5)
    result = sitting.hand_in(exam)
    assert (result.score, len(result.misses)) == (0, 2)
    assert logged(path) == [(Event.PRACTICE, Rating.AGAIN, 0)] * 2
    assert sql(path, "select typed, credit from attempts") == [("[]", 0)] * 2


def test_a_killed_paper_resumes_with_its_work_and_its_time(collection, time):
    exam = begun(collection, "cosine")
    exam.flag(0)
    go_to(exam, 2)
    exam.session.write({"dot": "5", "similarity": " ", "distance": "sqr"})
    time.advance(minutes=10)
    exam.tick()
    time.advance(days=3)
    assert sitting.unfinished(collection).time_left == 35 * 60_000
    again = resumed(collection)
    assert (again.position, again.time_left) == (2, 35 * 60_000)
    assert again.question.stored.typed == {"dot": "5", "distance": "sqr"}
    assert [each.stored for each in again.questions] == [each.stored for each in exam.questions]
    assert again.questions[0].stored.flagged


def test_the_clock_stops_in_a_pause_and_ignores_the_date(collection, time):
    exam = begun(collection)
    for date in ("2031-01-01 00:00", "2001-01-01 00:00"):
        time.set(date)
        time.advance(minutes=1)
        exam.tick()
    exam.pause()
    time.advance(days=1)
    exam.tick()
    assert exam.time_left == 43 * 60_000


def test_what_is_written_after_the_time_does_not_count(collection, time):
    exam = begun(collection, "hamming")
    exam.session.write(right(exam.question))
    go_to(exam, 1)
    time.advance(minutes=46)
    with pytest.raises(TimeUpError):
        exam.session.write(right(exam.question))
    go_to(exam, 2)
    result = sitting.hand_in(exam)
    assert (exam.time_left, result.score, len(result.misses)) == (0, 2, 1)


def test_a_second_window_takes_the_paper_from_the_first(collection, path):
    first = begun(collection, "hamming")
    first.session.write(right(first.question))
    with pytest.raises(UserError, match="unfinished"):
        begun(collection)
    found = sitting.unfinished(collection)
    second = sitting.resume(collection, found)
    for action in (lambda: first.session.write({"distance": "99"}), first.session.hand_in):
        with pytest.raises(PaperGoneError):
            action()
    assert sitting.hand_in(second).score == sitting.hand_in(second).score == 2
    assert len(logged(path)) == len(history.past_papers(collection)) == 1
    begun(collection)
    for action in (sitting.resume, sitting.discard):
        with pytest.raises(PaperGoneError):
            action(collection, found)


def test_a_discarded_paper_leaves_no_trace(collection, path):
    exam = begun(collection)
    sitting.discard(collection, sitting.unfinished(collection))
    with pytest.raises(PaperGoneError):
        sitting.hand_in(exam)
    assert sql(path, "select * from mock_questions") == logged(path) == []


def test_a_failure_while_handing_in_records_nothing(collection, path, monkeypatch):
    exam, save = begun(collection), save_grade.save
    go_to(exam, 1)

    def fail_the_second(connection, card, row, attempt):
        if card.id == exam.question.stored.card_id:
            raise KeyboardInterrupt
        return save(connection, card, row, attempt)

    with monkeypatch.context() as patched, pytest.raises(KeyboardInterrupt):
        patched.setattr(save_grade, "save", fail_the_second)
        sitting.hand_in(exam)
    assert logged(path) == history.past_papers(collection) == []
    sitting.hand_in(resumed(collection))
    assert len(logged(path)) == 2


def test_an_answer_waits_while_another_program_writes(collection, path, time):
    collection.database.wait_briefly_on_this_thread()
    exam = begun(collection, "hamming")
    with closing(sqlite3.connect(path)) as other:
        other.execute("begin immediate")
        exam.session.write({"distance": "3"})
        assert exam.has_unsaved_work
        with pytest.raises(BusyError):
            exam.pause()
    time.advance(seconds=2)
    exam.tick()
    assert sitting.unfinished(collection).paper.stored[0].typed == {"distance": "3"}


def test_nothing_is_written_to_a_restored_collection(cli, collection, path):
    assert cli("backup", "before.db").code == 0
    exam = begun(collection)
    assert cli("restore", "before.db").code == 0
    with pytest.raises(ReplacedError):
        sitting.hand_in(exam)
    assert sql(path, "select * from mock_papers") == logged(path) == []


def test_questions_stay_as_asked_when_their_cards_are_edited_and_deleted(collection, path):
    add(collection, FORMULA, CHOICE)
    answers = [right(each) for each in begun(collection, decks=("Own",), minutes=3).questions]
    sql(path, "update notes set back = 'x', type = 'basic', kind = '' where source != 'studyknn'")
    sql(path, "update cards set removed = 1")
    exam = resumed(collection)
    for position, typed in enumerate(answers):
        go_to(exam, position)
        exam.session.write(typed if position else {})
    result = sitting.hand_in(exam)
    assert [each.missed for each in result.questions] == [True] + [False] * (len(answers) - 1)
    assert results.practise_misses(collection, result) is None


def test_the_misses_are_practised_whatever_their_sort(collection):
    exam = begun(collection, minutes=10)
    exam.session.write(right(exam.question))
    for position in range(len(exam.questions)):
        go_to(exam, position)
    practice, asked = results.practise_misses(collection, sitting.hand_in(exam)), []
    while card := practice.next():
        asked.append(card.id)
        practice.give_up()
    assert asked == [each.stored.card_id for each in exam.questions[1:]]


def test_a_paper_can_be_sat_in_a_collection_from_before_there_were_any(time):
    with open_collection(old_collection("0001", "old.db"), time.clock) as collection:
        exam = begun(collection)
        exam.session.write(right(exam.question))
        assert sitting.hand_in(exam).score == exam.question.stored.marks


def test_an_unfinished_paper_outlives_an_upgrade(time):
    with open_collection(old_collection("0004", "old.db"), time.clock) as collection:
        exam = resumed(collection)
        assert (exam.time_left, sitting.hand_in(exam).score) == (150_000, 2)


def test_the_session_gives_no_help_and_marks_nothing_before_the_end(collection, path):
    exam = begun(collection, "euclidean")
    session, typed = exam.session, right(exam.question)
    assert session.exercise.givens == exam.question.givens
    refused = [session.hint, session.give_up, session.bury, session.undo, session.reveal]
    for action in [*refused, lambda: session.submit(typed), lambda: session.grade(Rating.GOOD)]:
        with pytest.raises(UserError):
            action()
    session.write(typed)
    assert logged(path) == []
    session.hand_in()
    assert session.next() is None
    with pytest.raises(UserError):
        session.write({})
    assert [rating for _, rating, _ in logged(path)] == [Rating.GOOD]
