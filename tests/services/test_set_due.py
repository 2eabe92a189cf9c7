import pytest
from anki.collection import Collection as AnkiCollection
from anki.collection import ImportAnkiPackageOptions, ImportAnkiPackageRequest

from studyknn.model.cards import Rating, State
from studyknn.model.days import Clock
from studyknn.model.errors import UserError
from studyknn.model.log import Event
from studyknn.services.cards import browsing, card_facts, decks
from studyknn.services.cards.due_dates import set_due
from studyknn.services.exam import exam_plan
from studyknn.services.opening import open_collection
from studyknn.services.progress import forecast
from studyknn.services.progress.summary import Scope
from studyknn.services.study.review import start_review
from studyknn.services.study.today import Today
from studyknn.services.transfer.exporting import export
from studyknn.storage import bulk_log
from tests.formats.support import bring_in, own_cards
from tests.support import Time, add, answer_next, easy, sql, study


@pytest.fixture
def ids(collection, time):
    """Of a card in review, one in its steps and a new one."""
    decks.delete(collection, collection.find_deck("KNN course"))
    add(collection, "review")
    study(collection, time, None, easy)
    time.advance(days=1)
    add(collection, "learning", "new")
    answer_next(start_review(collection), Rating.AGAIN)
    return browsing.find(collection, "")


def queued(collection):
    queue = Today(collection).queue()
    return sorted(entry.card_id for entry in queue.learning + queue.main)


def histories(collection):
    with collection.database.read() as connection:
        return bulk_log.histories(connection)


def memories(collection, ids):
    schedules = (collection.card(each).schedule for each in ids)
    return [(it.stability, it.difficulty, it.last_day, it.answers, it.lapses) for it in schedules]


@pytest.mark.parametrize("typed", ["3", "+3", "in 3 days", "Friday", "6 Mar", "2026-03-06"])
def test_each_kind_of_card_comes_on_its_day_and_not_before(collection, time, ids, typed):
    assert set_due(collection, ids, typed).summary == "3 cards due on Fri 2026-03-06"
    today = collection.now().day
    assert forecast.by_day(collection, None, range(today, today + 5)) == [0, 0, 0, 3, 0]
    assert Today(collection).day_summary().next_day == today + 3
    time.advance(days=2)
    assert queued(collection) == browsing.find(collection, "is:due") == []
    time.advance(days=1)
    assert queued(collection) == browsing.find(collection, "is:due") == ids


def test_memory_statistics_and_what_optimize_reads_stay_true(collection, time, path, ids):
    before = memories(collection, ids), histories(collection), sql(path, "select * from day_totals")
    set_due(collection, ids, "3")
    after = memories(collection, ids), histories(collection), sql(path, "select * from day_totals")
    assert after == before
    assert card_facts.history(collection, ids[0]).waits[-1] == 3
    time.advance(days=3)
    study(collection, time, None, easy)
    today = collection.now().day
    assert histories(collection)[ids[0]] == [(today - 4, Rating.EASY), (today, Rating.EASY)]
    assert histories(collection)[ids[2]] == [(today, Rating.EASY)]


def test_a_second_answer_in_one_day_is_no_review(collection, time, ids):
    study(collection, time, None, easy)
    set_due(collection, ids, "0")
    assert Today(collection).queue().counts == (0, 2, 1)
    assert len(study(collection, time, None, easy)) == 3
    assert Today(collection).overview().done.young == 1


def test_undo_leaves_no_trace(collection, path, ids):
    def state():
        return sql(path, "select * from cards"), sql(path, "select * from log")

    before = state()
    change = set_due(collection, ids, "9")
    assert sql(path, "select count(*) from log where event = ?", Event.RESCHEDULED) == [(3,)]
    browsing.undo(collection, change)
    assert state() == before
    review = start_review(collection)
    card = review.next()
    assert review.set_due("1") == "tomorrow"
    assert review.next().id != card.id
    review.undo()
    assert state() == before
    assert review.next() == card


def test_a_range_spreads_cards_evenly(collection, ids):
    add(collection, *map(str, range(9)))
    set_due(collection, browsing.find(collection, ""), "1-4")
    today = collection.now().day
    assert forecast.by_day(collection, None, range(today, today + 6)) == [0, 3, 3, 3, 3, 0]


@pytest.mark.parametrize(
    ("typed", "words"),
    [
        ("", "not a due date"),
        ("-1", "not a due date"),
        ("5!", "not a due date"),
        ("soon", "not a date"),
        ("7-3", "backwards"),
        ("2026-03-01", "has passed"),
        ("9" * 400, "not a date"),
        ("9999-12-31", "maximum_interval"),
        ("30", "the latest is 2026-04-01"),
    ],
    ids=lambda each: each[:12],
)
def test_a_bad_date_changes_nothing(collection, path, ids, typed, words):
    collection.set("maximum_interval", "30")
    with pytest.raises(UserError, match=words):
        set_due(collection, ids, typed)
    assert sql(path, "select count(*) from log") == [(2,)]


def test_an_exams_plan_keeps_to_the_date(collection, time, ids):
    exam_plan.set_exam(collection, exam_plan.checked(collection, collection.now().day + 9, 20, []))
    assert ids[2] in queued(collection)
    set_due(collection, ids[1:], "2")
    set_due(collection, ids[:1], "0")
    assert queued(collection) == browsing.find(collection, "is:due") == ids[:1]
    study(collection, time, None, easy)
    for expected in (set(), set(ids[1:])):
        time.advance(days=1)
        exam_plan.plan_again(collection)
        assert set(queued(collection)) - {ids[0]} == expected
    assert collection.card(ids[2]).schedule.state is State.NEW


def test_anki_gets_its_own_manual_rescheduling(path, tmp_path):
    with open_collection(path, Clock()) as ours:
        study(ours, Time(), add(ours, "seen"), easy)
        add(ours, "unseen")
        card_ids = browsing.find(ours, "deck:Own")
        set_due(ours, card_ids, "5")
        export(ours, "cards", Scope(card_ids=card_ids), None, tmp_path / "out.apkg")
        schedules = [card.schedule for card in browsing.load(ours, card_ids)]
    anki = AnkiCollection(str(tmp_path / "anki.anki2"))
    anki.set_config("fsrs", True)
    for front in ("seen", "unseen"):
        note = anki.new_note(anki.models.by_name("Basic"))
        note.fields = [f"Anki's {front}", ""]
        anki.add_note(note, 1)
        if front == "seen":
            (card := note.cards()[0]).start_timer()
            anki.sched.answerCard(card, 4)
        anki.sched.set_due_date(note.card_ids(), "5")
    options = ImportAnkiPackageOptions(with_scheduling=True)
    anki.import_anki_package(ImportAnkiPackageRequest(package_path="out.apkg", options=options))

    def stored(front):
        (card_id,) = anki.find_cards(f'"front:{front}"')
        card = anki.db.first("select type, queue, due, ivl, reps from cards where id = ?", card_id)
        log = "select ease, type, factor > 0 from revlog where cid = ? order by id"
        return card, anki.db.all(log, card_id), bool(anki.get_card(card_id).memory_state)

    for front in ("seen", "unseen"):
        assert stored(front) == stored(f"Anki's {front}")
    assert anki.card_count() == 4
    anki.close()
    with open_collection(tmp_path / "other.db", Clock()) as other:
        bring_in(other, "out.apkg")
        again = [card.schedule for card in own_cards(other)]
    assert [each[:5] for each in again] == [each[:5] for each in schedules]
