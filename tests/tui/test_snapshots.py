"""How the screens look. Accept a change with `--snapshot-update -n0`."""

from random import Random

import pytest

from studyknn.model.cards import Level, Rating
from studyknn.model.notes import Content
from studyknn.questions.registry import KINDS
from studyknn.services.course import bundled
from studyknn.services.study.quiz import quiz_on
from studyknn.services.study.review import start_review
from studyknn.tui.app import StudyApp
from studyknn.tui.base import places
from tests.support import add, study
from tests.tui.test_choosing import LONG, review_of

SMALL, LARGE = (80, 24), (200, 50)


@pytest.fixture
def path(tmp_path, monkeypatch):
    """A collection of the first decks' own files, so that a growing course changes no picture."""
    files = [each for each in bundled.deck_files().items() if "_choice" not in each[0]]
    monkeypatch.setattr(bundled, "deck_files", lambda: dict(files[:7]))
    return tmp_path / "collection.db"


def after(*keys):
    async def run(pilot):
        for key in ("", *keys):
            await pilot.press(*filter(None, [key]))
            await pilot.pause(0.02)
            await pilot.app.workers.wait_for_complete()
        await pilot.pause()

    return run


@pytest.mark.parametrize("size", [SMALL, LARGE], ids=["small", "large"])
def test_home(snap_compare, collection, size):
    assert snap_compare(StudyApp(collection), terminal_size=size, run_before=after("down"))


@pytest.mark.parametrize(
    ("size", "theme"), [(SMALL, "dark"), (LARGE, "light")], ids=["small", "large"]
)
def test_a_card_with_a_formula_and_a_figure(snap_compare, collection, size, theme):
    collection.set("theme", theme)
    deck = add(
        collection,
        Content(
            "How does $k$ change the **regions**?", "`k = 1` is jagged.\n!figure regions k=1,5"
        ),
    )
    app = StudyApp(collection, places.Study(start_review(collection, deck)))
    assert snap_compare(app, terminal_size=size, run_before=after("space"))


@pytest.mark.parametrize("last", ["down", "enter"], ids=["choosing", "marked"])
def test_a_choice_card(snap_compare, collection, last):
    app = StudyApp(collection, places.Study(review_of(collection, LONG)))
    assert snap_compare(app, terminal_size=SMALL, run_before=after("a", "d", last))


def test_a_marked_question(snap_compare, collection):
    app = StudyApp(
        collection, places.Quiz(quiz_on(collection, [KINDS["kd-search"]], Level.EASY, Random(1)))
    )
    assert snap_compare(app, terminal_size=SMALL, run_before=after("ctrl+g"))


@pytest.mark.parametrize(
    ("size", "keys"),
    [
        ((160, 45), []),
        (SMALL, ["f2"] * 3),
        (SMALL, ["f3", "f2", "1", "enter"]),
        (SMALL, ["1", "tab", "A", "tab", "9", "enter"]),
    ],
    ids=["tall", "hinted", "walked", "missed"],
)
def test_a_question(snap_compare, collection, size, keys):
    quiz = quiz_on(collection, [KINDS["knn-vote"]], Level.EASY, Random(1))
    app = StudyApp(collection, places.Quiz(quiz))
    assert snap_compare(app, terminal_size=size, run_before=after(*keys))


@pytest.mark.parametrize("view", "1234")
def test_the_lab(snap_compare, collection, view):
    assert snap_compare(
        StudyApp(collection, places.Lab()), terminal_size=SMALL, run_before=after(view)
    )


@pytest.mark.parametrize(
    ("visits", "page"),
    [(0, "1"), (4, "1"), (4, "2"), (60, "1")],
    ids=["none", "a-little", "memory", "years"],
)
def test_statistics(snap_compare, collection, time, visits, page):
    deck, random = add(collection, *map(str, range(30))), Random(0)
    for visit in range(visits):
        time.advance(days=random.choice([1, 1, 2, 40] if visit > 4 else [2]))
        study(
            collection, time, deck, lambda _: Rating.AGAIN if random.random() < 0.2 else Rating.GOOD
        )
    keys = ["p", "p"] if visits > 4 else []
    assert snap_compare(
        StudyApp(collection, places.Statistics()),
        terminal_size=SMALL,
        run_before=after(*keys, page),
    )


def test_a_mission_that_is_won(snap_compare, collection):
    app = StudyApp(collection, places.Lab(mission="ridge-rescue"))
    assert snap_compare(app, terminal_size=SMALL, run_before=after("p", "[", "[", "enter"))
