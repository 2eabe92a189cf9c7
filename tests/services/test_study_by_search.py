import pytest

from studyknn.model.cards import Rating
from studyknn.model.notes import Content, NoteType
from studyknn.services.cards import browsing, decks
from studyknn.services.cards.deck_limits import set_limits
from studyknn.services.study.cram import start_cram
from studyknn.services.study.review import start_review
from tests.support import add, answer, easy, study


def asked(session, rating=Rating.EASY):
    cards = []
    while card := session.next():
        answer(session, rating)
        cards.append(card)
    return cards


def fronts(session):
    return sorted(card.content.front for card in asked(session))


def test_a_review_asks_the_matches_that_are_due_or_new_and_a_cram_asks_all(collection, time):
    study(collection, time, add(collection, "zz due", "other due"), easy)
    time.advance(days=60)
    study(collection, time, add(collection, "zz later", deck="Two"), easy)
    decks.put_away(collection, add(collection, "zz new", "other new", deck="Away"), True)
    found = browsing.find(collection, "zz -deck:KNN")
    assert fronts(start_cram(collection, only=found)) == ["zz due", "zz later", "zz new"]
    assert fronts(start_review(collection, only=found)) == ["zz due", "zz new"]


def test_a_card_that_stops_matching_still_has_its_steps(collection):
    add(collection, "zzz")
    review = start_review(collection, only=browsing.find(collection, "zzz is:new"))
    assert len(asked(review, Rating.GOOD)) == 2


@pytest.mark.parametrize(("limit", "first"), [("none", 20), ("3", 3)])
def test_the_limits_hold_until_more_is_asked_for(collection, limit, first):
    set_limits(collection, add(collection, *(f"zzz {n}" for n in range(25))), limit, None)
    review = start_review(collection, only=browsing.find(collection, "zzz"))
    assert len(asked(review)) == first
    review.source.allow_more(new=4)
    assert len(asked(review)) == 4


def test_a_sibling_that_was_not_chosen_holds_no_card_back(collection):
    add(collection, Content("zzz", "back", NoteType.REVERSED))
    second = browsing.find(collection, "zzz")[1:]
    assert [card.id for card in asked(start_review(collection, only=second))] == second


def test_the_shell_names_a_search_that_gives_nothing(cli):
    assert cli("review", "--search", "zzz").refused('No card matches "zzz"')
    assert cli("review", "basics", "--cram", "--search", "deck:lsh").refused("No card matches")
    assert cli("review", "--search", "prop:due=1").refused("prop:due=1")
