"""What is done in the real anki library between two imports."""

from pathlib import Path

import pytest
from anki.collection import (
    DeckIdLimit,
    ExportAnkiPackageOptions,
    ImportAnkiPackageOptions,
    ImportAnkiPackageRequest,
)

from studyknn.model.cards import Rating, State
from studyknn.services.cards import browsing
from studyknn.services.study.review import start_review
from tests.formats.support import bring_in, own_cards
from tests.formats.test_anki_packages import answered, note, package
from tests.formats.test_anki_returning import collection, edit, fresh  # noqa: F401
from tests.support import answer_next, sql

# ruff: noqa: F811

MISSING = 'Deleted in Anki or left out of the package, and kept here: "delete"'
NAMES = ("suspend", "resume", "move", "delete", "postpone", "forget", "stay", "also stay")


@pytest.fixture
def ids(anki, collection):
    """Anki's, for cards that were answered there and are imported. Each has a deck of its own."""
    found = {name: note(anki, "Basic", name, "a", deck=f"ML::{name}")[0] for name in NAMES}
    for minute, card in enumerate(found.values()):
        answered(anki, card, f"2024-01-01 12:0{minute}", kind=0)
    anki.db.execute("update cards set type = 2, queue = 2, ivl = 3, due = 0, reps = 1")
    anki.sched.suspend_cards([found["resume"]])
    anki.db.execute("update cards set mod = mod - 100")
    anki.db.execute("update notes set mod = mod - 100")
    bring_in(collection, package(anki).rename("before.apkg"))
    return found


def change_all(anki, ids):
    anki.sched.suspend_cards([ids["suspend"]])
    anki.sched.unsuspend_cards([ids["resume"]])
    anki.set_deck([ids["move"]], anki.decks.id("ML::There"))
    anki.remove_notes_by_card([ids["delete"]])
    anki.sched.set_due_date([ids["postpone"]], "30")
    anki.sched.schedule_cards_as_new([ids["forget"]])


def here(collection):
    return {card.content.front: card for card in own_cards(collection)}


def export(anki, limit=None, **options):
    file = Path("part.apkg").resolve()
    options = ExportAnkiPackageOptions(**options)
    anki.export_anki_package(out_path=str(file), options=options, limit=limit)
    return file


def answers(path):
    return sql(path, "select card_id, at, rating from log where rating order by id")


@pytest.mark.parametrize("generation", [2, 3])
def test_each_change_is_applied_once_and_mentioned(anki, ids, collection, path, generation):
    before, answered_before = here(collection), answers(path)
    change_all(anki, ids)
    report = bring_in(collection, package(anki, generation))
    cards = here(collection)
    assert (cards["suspend"].suspended, cards["resume"].suspended) == (True, False)
    assert cards["move"].deck == "ML::There"
    assert cards["delete"] == before["delete"]
    assert cards["postpone"].schedule.due_day == collection.now().day + 30
    assert cards["forget"].schedule.state is State.NEW
    assert cards["stay"] == before["stay"]
    assert answers(path) == answered_before
    assert MISSING in report.remarks
    assert report.remarks[-1] == (
        "As in Anki: 1 card suspended, 1 card unsuspended, 1 card moved, "
        "1 card given a new due date, 1 card reset."
    )
    browsing.suspend(collection, [cards["suspend"].id], False)
    once = here(collection), sql(path, "select * from log")
    assert bring_in(collection, "theirs.apkg").remarks == [MISSING]
    assert (here(collection), sql(path, "select * from log")) == once


def test_what_the_user_did_here_stands(anki, ids, collection):
    browsing.move(collection, [here(collection)["move"].id], "Mine")
    for name in ("delete", "postpone", "forget"):
        answer_next(start_review(collection, collection.find_deck(f"ML::{name}")), Rating.GOOD)
    edit(collection, "also stay", back="mine")
    before = here(collection)
    change_all(anki, ids)
    anki.remove_notes_by_card([ids["also stay"]])
    remarks = bring_in(collection, package(anki)).remarks
    for name in ("move", "delete", "postpone", "forget", "also stay"):
        assert here(collection)[name] == before[name]
    assert MISSING in remarks
    assert remarks[-1].endswith("1 card moved, 1 card given a new due date, 1 card reset in Anki.")


def test_an_older_package_undoes_nothing(anki, ids, collection, path):
    change_all(anki, ids)
    note(anki, "Basic", "later", "a", deck="ML")
    anki.db.execute("update cards set mod = mod + 5")
    bring_in(collection, package(anki))
    after, answered_before = here(collection), answers(path)
    bring_in(collection, Path("before.apkg").replace("theirs.apkg"))
    assert (here(collection), answers(path)) == (after, answered_before)


def test_a_package_without_scheduling_resets_nothing(anki, ids, collection):
    before = here(collection)
    anki.db.execute("update cards set mod = mod + 50")
    assert bring_in(collection, export(anki, with_scheduling=False)).remarks == []
    assert here(collection) == before


def test_a_package_of_one_deck_misses_nothing_outside_it(anki, collection):
    for name in "abc":
        note(anki, "Basic", name, "a", deck="ML::Most")
    note(anki, "Basic", "outside", "a", deck="ML")
    bring_in(collection, export(anki))
    report = bring_in(collection, export(anki, DeckIdLimit(anki.decks.id("ML::Most"))))
    assert "Deleted in Anki" not in str(report.remarks)
    assert len(here(collection)) == 4


def test_our_own_package_is_no_news_from_anki(anki, ids, cli, collection):
    browsing.suspend(collection, [here(collection)["stay"].id], True)
    browsing.move(collection, [here(collection)["move"].id], "Elsewhere")
    before = here(collection)
    cli("export", "cards", "ML", "-o", "before.apkg")
    bring_in(collection, "before.apkg")
    bring_in(collection, package(anki))
    assert here(collection) == before


def test_with_no_earlier_state_a_difference_is_only_mentioned(anki, ids, collection, path):
    sql(path, "delete from anki_cards")
    change_all(anki, ids)
    remarks = bring_in(collection, package(anki)).remarks
    cards = here(collection)
    assert (cards["suspend"].suspended, cards["move"].deck) == (False, "ML::move")
    assert "delete" in cards
    assert cards["forget"].schedule.state is State.NEW  # which Anki's log does show
    assert "4 cards with another deck, suspension or due date" in remarks[-1]


def test_a_flag_is_a_tag_until_it_is_taken_off(anki, collection):
    first, _ = note(anki, "Basic (and reversed card)", "a", "b", tags=["x"])
    for flag, tags in ((1, ("x", "flag-red")), (4, ("x", "flag-blue")), (0, ("x",))):
        anki.set_user_flag_for_cards(flag, [first])
        bring_in(collection, package(anki))
        assert here(collection)["a"].content.tags == tags


def set_limits(anki, name, **limits):
    anki.decks.save(anki.decks.by_name(name) | limits)


@pytest.mark.parametrize("legacy", [False, True])
def test_daily_limits_come_along_and_go_back(anki, fresh, cli, collection, path, legacy):
    for deck in ("ML::Preset", "ML::Own", "ML::Usual"):
        note(anki, "Basic", deck, "a", deck=deck)
    preset = anki.decks.add_config("Slow")
    preset["new"]["perDay"], preset["rev"]["perDay"] = 0, 40
    anki.decks.update_config(preset)
    set_limits(anki, "ML::Preset", conf=preset["id"])
    set_limits(anki, "ML::Own", conf=preset["id"], newLimit=7)
    set_limits(anki, "ML", reviewLimit=0)

    def limits():
        file = export(anki, with_scheduling=True, with_deck_configs=True, legacy=legacy)
        remarks = bring_in(collection, file).remarks
        decks = (deck for deck in collection.decks() if deck.name.startswith("ML"))
        return {deck.path[-1]: (deck.new_per_day, deck.reviews_per_day) for deck in decks}, remarks

    assert limits()[0] == {
        "ML": (None, 0),
        "Preset": (0, 40),
        "Own": (7, 40),
        "Usual": (None, None),
    }
    sql(path, "update decks set new_per_day = 3 where name = 'ML::Own'")
    set_limits(anki, "ML::Own", newLimit=9, reviewLimit=90)
    found, remarks = limits()
    assert found["Own"] == (3, 90)
    assert 'The daily limits set here are kept for "ML › Own".' in remarks
    bring_in(collection, export(anki))  # without presets, so it says nothing of limits
    cli("export", "cards", "ML", "-o", "back.apkg")
    options = ImportAnkiPackageOptions(with_scheduling=True, with_deck_configs=True)
    file = str(Path("back.apkg").resolve())
    fresh.import_anki_package(ImportAnkiPackageRequest(package_path=file, options=options))
    decks = map(fresh.decks.by_name, ("ML", "ML::Own", "ML::Usual"))
    assert [(each["newLimit"], each["reviewLimit"]) for each in decks] == [
        (None, 0),
        (3, 90),
        (None, None),
    ]
