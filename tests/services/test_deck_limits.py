from collections import Counter
from random import Random

import pytest
from anki.collection import Collection as AnkiCollection

from studyknn.model.cards import Rating
from studyknn.services.cards import browsing, decks, due_dates
from studyknn.services.cards.deck_limits import set_limits
from studyknn.services.exam import exam_plan
from studyknn.services.study.review import start_review
from studyknn.services.study.today import Today
from tests.support import add, answer_next, easy, study

TREE = ["A", "A::B", "A::B::C", "A::B::D", "A::E", "F"]


@pytest.fixture
def empty(collection):
    decks.delete(collection, collection.find_deck("KNN course"))
    return collection


def fill(collection, deck, count, new=None, reviews=None):
    add(collection, *(f"{deck} {number}" for number in range(count)), deck=deck)
    if new is not None or reviews is not None:
        set_limits(collection, collection.find_deck(deck), new and str(new), reviews)
    return collection.find_deck(deck)


def new_by_deck(collection):
    overview = Today(collection).overview()
    return {"": overview.counts.new} | {deck.name: counts.new for deck, counts in overview.decks}


@pytest.mark.parametrize("seed", range(4))
def test_nested_limits_give_what_ankis_scheduler_gives(empty, time, tmp_path, seed):
    anki, random = AnkiCollection(str(tmp_path / "anki.anki2")), Random(seed)
    anki.set_config("newCardsIgnoreReviewLimit", True)
    for name in TREE:
        count, limits = random.randint(2, 6), (random.randint(0, 9), random.randint(0, 9))
        deck = fill(empty, name, 2 * count)
        set_limits(empty, deck, "99", "99")
        review = start_review(empty, only=browsing.find(empty, f'"front:{name} *"')[:count])
        for _ in range(count):
            answer_next(review, Rating.EASY)
        set_limits(empty, deck, *map(str, limits))
        theirs = anki.decks.get(anki.decks.id(name))
        theirs["newLimit"], theirs["reviewLimit"] = limits
        anki.decks.save(theirs)
        for number in range(2 * count):
            note = anki.new_note(anki.models.by_name("Basic"))
            note.fields = [f"{name} {number}", ""]
            anki.add_note(note, theirs["id"])
            if number < count:
                anki.sched.set_due_date(note.card_ids(), "0")
    time.advance(days=60)
    for _ in range(4):
        rows = {deck.name: counts for deck, counts in Today(empty).overview().decks}
        for name in TREE:
            anki.decks.select(anki.decks.id(name))
            queue = Today(empty, empty.find_deck(name)).queue()
            assert queue.counts == rows[name] == anki.sched.counts(), name
        review = start_review(empty, empty.find_deck(random.choice(TREE)))
        for _ in range(min(3, review.source.counts.total)):
            answer_next(review, Rating.EASY)
            (card_id,) = anki.find_cards(f'"front:{review.answers[-1].card.content.front}"')
            card = anki.get_card(card_id)
            anki.decks.select(1)  # which drops its queue, so that any card may be answered
            card.start_timer()
            anki.sched.answerCard(card, 4)
    anki.close()


def test_the_collections_limit_is_that_of_a_deck_around_all_the_others(empty, time):
    big = fill(empty, "Big", 60, new=35)
    fill(empty, "Big::Part", 40)
    fill(empty, "Plain", 30)
    assert new_by_deck(empty) == {"": 20, "Big": 35, "Big::Part": 35, "Plain": 20}
    assert len(study(empty, time, big, easy)) == 35
    assert set(new_by_deck(empty).values()) == {0}
    Today(empty).allow_more(new=10)
    assert new_by_deck(empty) == {"": 10, "Big": 0, "Big::Part": 0, "Plain": 10}


def test_a_full_deck_gives_way_to_the_next(empty, time):
    for name, limit in (("One", 3), ("Two", "0"), ("Three", 4), ("Four", None)):
        fill(empty, name, 30, new=limit)
    shown = study(empty, time, None, easy)
    assert Counter(card.deck for card in shown) == {"One": 3, "Three": 4, "Four": 13}
    assert [card.content.front for card in shown[:4]] == ["One 0", "One 1", "One 2", "Three 0"]


def test_more_raises_only_the_limit_of_the_deck_that_is_studied(empty, time):
    outer = fill(empty, "Outer", 6, new=2)
    fill(empty, "Outer::Closed", 9, new="0")
    fill(empty, "Other", 9, new=1)
    study(empty, time, outer, easy)
    assert Today(empty, outer).day_summary().more.new == 4
    Today(empty, outer).allow_more(new=10)
    assert new_by_deck(empty) == {"": 5, "Outer": 4, "Outer::Closed": 0, "Other": 1}
    time.advance(days=1)
    assert new_by_deck(empty)["Outer"] == 2


def test_an_exams_plan_goes_by_its_minutes(empty):
    tested, other = fill(empty, "Tested", 30, new=1), fill(empty, "Other", 30, new=2)
    exam_plan.set_exam(empty, exam_plan.checked(empty, empty.now().day + 5, 20, [tested]))
    planned = len(Today(empty).due_days.plan.today)
    assert planned > 1
    assert new_by_deck(empty) == {"": planned + 2, "Tested": planned, "Other": 2}
    assert Today(empty, other).queue().counts.new == 2


def test_new_cards_with_a_date_come_beyond_the_limit(empty, time):
    fill(empty, "Deck", 12, new=3)
    due_dates.set_due(empty, browsing.find(empty, "")[-5:], "0")
    assert new_by_deck(empty) == {"": 5, "Deck": 5}
    assert {card.content.front for card in study(empty, time, None, easy)} == {
        f"Deck {number}" for number in range(7, 12)
    }


def test_from_the_shell(cli):
    assert cli("limits", "basics", "--new", "3").out.splitlines() == [
        "deck                new a day  reviews a day",
        "All decks           20         200",
        "KNN course::Basics  3          none",
    ]
    assert cli("due", "basics", "--json").json["new"] == 3
    assert cli("limits", "--reviews", "50", "--json").json == [
        {"deck": None, "new": 20, "reviews": 50},
        {"deck": "KNN course::Basics", "new": 3, "reviews": None},
    ]
    assert cli("limits", "basics", "--new", "1", "--reviews", "-4").refused('"-4"', "or none")
    assert cli("limits", "--new", "none").refused("whole number")
    assert cli("due", "basics", "--json").json["new"] == 3
    cli("limits", "basics", "--new", "none")
    assert len(cli("limits", "--json").json) == 1
