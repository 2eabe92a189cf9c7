"""Stability and difficulty for cards that come with none, beside the real anki library's."""

from random import Random

import pytest

from studyknn.formats.anki import history
from studyknn.model.cards import Rating
from studyknn.services.opening import open_collection
from studyknn.services.study.review import start_review
from tests.formats.support import bring_in, own_cards
from tests.formats.test_anki_packages import note, package
from tests.support import answer_next, dump, sql

NOON = 1_600_000_000_000 // 86_400_000 * 86_400_000 + 43_200_000
LEARNED, REVIEWED, RELEARNED, FILTERED, MANUAL = range(5)
# Each row is a day, a rating, the interval that it led to, the ease and the kind.
RELEARNED_FROM_NEW = [
    (0, 4, 4, 2500, LEARNED),
    (4, 3, 25, 2500, REVIEWED),
    (30, 3, 160, 2500, REVIEWED),
    (200, 3, 400, 2500, REVIEWED),
    (800, 3, -600, 0, LEARNED),
    (800, 3, 4, 2500, LEARNED),
]


def seen_card(anki, name, rows, factor=2500):
    (card,) = note(anki, "Basic", name, "back")
    change = "update cards set type = 2, queue = 2, ivl = 4, due = -400, reps = 9, factor = ?"
    anki.db.execute(f"{change} where id = ?", factor, card)
    for place, (day, rating, interval, ease, kind) in enumerate(rows):
        at = NOON + day * 86_400_000 + place * 60_000 + anki.card_count()
        row = at, card, rating, interval, ease, kind
        anki.db.execute("insert into revlog values (?, ?, 0, ?, ?, 1, ?, 5000, ?)", *row)
    return card


def any_history(random):
    day = 0
    for _ in range(random.randint(0, 8)):
        day += random.choice([0, 1, 3, 20])
        rating, ease = random.randint(1, 4), random.choice([1300, 2500, 2800, 650])
        kind = random.choice([LEARNED, REVIEWED, REVIEWED, REVIEWED, RELEARNED, FILTERED, MANUAL])
        if kind in (FILTERED, MANUAL):
            ease = random.choice([0, ease])
        yield day, 0 if kind == MANUAL else rating, random.choice([-600, 1, 12]), ease, kind


def test_any_log_gives_the_memory_that_anki_gives_it(anki, path):
    random = Random(3)
    histories = [RELEARNED_FROM_NEW, *(list(any_history(random)) for _ in range(120))]
    theirs = [
        seen_card(anki, str(number), rows, random.choice([1300, 2500, 2800]))
        for number, rows in enumerate(histories)
    ]
    with open_collection(path) as collection:
        bring_in(collection, package(anki))
        ours = {int(card.content.front): card.schedule for card in own_cards(collection)}
        before = dump(path)
        bring_in(collection, "theirs.apkg")
    assert dump(path) == before
    for number, card in enumerate(theirs):
        expected = anki.compute_memory_state(card)
        if expected.stability is None:  # with no usable row, Anki waits for the next answer
            anki.set_config("fsrs", True)
            card = anki.get_card(card)
            states = anki._backend.get_scheduling_states(card.id)
            expected = states.current.normal.review.memory_state
        assert (ours[number].stability, ours[number].difficulty) == pytest.approx(
            (expected.stability, expected.difficulty), rel=2e-3, abs=1e-3
        ), histories[number]


@pytest.mark.parametrize("answered_since", [False, True])
def test_a_memory_that_an_earlier_import_overrated_is_put_right(
    anki, collection, path, monkeypatch, answered_since
):
    seen_card(anki, "reset", RELEARNED_FROM_NEW)
    with monkeypatch.context() as earlier:  # which knew a fresh start only by a logged reset
        earlier.setattr(history, "_STAGE", history._STAGE.replace("> 0 AND type = 0", "> 0"))
        bring_in(collection, package(anki))
    sql(path, "delete from anki_cards")  # and kept nothing of Anki's
    if answered_since:
        answer_next(start_review(collection, collection.find_deck("Theirs")), Rating.GOOD)
    (wrong,) = own_cards(collection)
    assert bring_in(collection, "theirs.apkg").reviews == 0
    (right,) = own_cards(collection)
    assert wrong.schedule.stability > 1000
    assert right.schedule.answers == wrong.schedule.answers
    if answered_since:
        assert right.schedule.stability < 100
        assert right.schedule.interval == round(right.schedule.stability)
    else:
        assert right.schedule.stability == pytest.approx(2.3065)
        assert right.schedule.due_day == wrong.schedule.due_day
    assert sql(path, 'select sum("new"), sum(reviews) from day_totals') == [(2, 6 + answered_since)]
    before = dump(path)
    bring_in(collection, "theirs.apkg")
    assert dump(path) == before
